"""What a program that the exe starts inherits, with stand-ins for the calls that only Windows has."""

import ctypes
import os
import runpy
import subprocess
import sys
from types import SimpleNamespace

import pytest

from game.base.errors import WorkError
from game.ui import programs

BUNDLE = r"C:\Temp\_MEI1"


@pytest.fixture
def dll_folders(monkeypatch):
    """Each DLL folder that has been set, beginning with the exe's own."""
    folders = [BUNDLE]
    kernel = SimpleNamespace(SetDllDirectoryW=folders.append)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "_MEIPASS", BUNDLE, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    return folders


def test_a_pdf_program_does_not_inherit_the_dll_folder(dll_folders, monkeypatch, tmp_path):
    inherited = []

    def refusing(_path, verb):
        inherited.append((verb, dll_folders[-1]))
        raise OSError

    monkeypatch.setattr(os, "startfile", refusing, raising=False)
    with pytest.raises(WorkError, match="No program"):
        runpy.run_path(programs.__file__)["send_to_printer"](tmp_path / "page.pdf")
    assert inherited == [("print", None), ("open", None)]
    assert dll_folders[-1] == BUNDLE


def test_a_terminal_does_not_inherit_the_dll_folder(dll_folders, monkeypatch):
    inherited = []
    monkeypatch.setattr(subprocess, "CREATE_NEW_CONSOLE", 16, raising=False)
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: inherited.append(dll_folders[-1]))
    programs.start_program(["cmd.exe"], None)
    assert (inherited, dll_folders[-1]) == ([None], BUNDLE)
