"""Java text as the views meet it: positions in it, edits of it, and its methods."""

from cleave.java.edits import Edit, between
from cleave.java.lexer import is_legal_name
from cleave.java.model import JavaFile, Method
from cleave.java.positions import Encoding, Source

__all__ = ["Edit", "Encoding", "JavaFile", "Method", "Source", "between", "is_legal_name"]
