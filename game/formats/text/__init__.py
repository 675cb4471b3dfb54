"""What the text formats share: decoding and cleaning, comments, tables, and finding a pasted pattern."""
