"""Prints "kept" for each game of ORIGINAL that python-chess finds whole in ANNOTATED."""
import sys

import chess.pgn


def words(text):
    return " ".join(text.split())


def compare(old, new):
    assert old.move == new.move and old.nags <= new.nags, (old, new)
    assert words(new.comment).startswith(words(old.comment)), (old.comment, new.comment)
    assert words(new.starting_comment) == words(old.starting_comment), old
    assert len(old.variations) <= len(new.variations), old
    for pair in zip(old.variations, new.variations):
        compare(*pair)


with open(sys.argv[1], encoding="utf-8") as original, open(sys.argv[2], encoding="utf-8") as annotated:
    while (old := chess.pgn.read_game(original)) is not None:
        new = chess.pgn.read_game(annotated)
        assert not new.errors, new.errors
        assert dict(old.headers).items() <= dict(new.headers).items(), old.headers
        assert list(old.mainline_moves()) == list(new.mainline_moves()), old.headers
        assert all(not node.move or node.eval() or node.board().is_checkmate() for node in new.mainline()), old.headers
        compare(old, new)
        print("kept")
