"""Writes the vectors that sentence-transformers gives for the texts of the real model's test.

Usage: python bench/meaning/reference.py MODEL
MODEL is the model's name or its whole folder. Each line is one vector, in 16-bit floats and Base64.
"""
import base64
import json
import sys
from pathlib import Path

from sentence_transformers import SentenceTransformer

folder = Path(__file__).parents[2] / "tests/real/model"
texts = json.loads((folder / "texts.json").read_text(encoding="utf-8"))
vectors = SentenceTransformer(sys.argv[1], device="cpu").encode(texts).astype("<f2")
(folder / "reference.txt").write_bytes(b"".join(base64.b64encode(v.tobytes()) + b"\n" for v in vectors))
