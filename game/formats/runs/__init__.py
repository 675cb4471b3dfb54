"""Run-length decoding and encoding, shared by RLE, MCell and pictures made of rows."""
