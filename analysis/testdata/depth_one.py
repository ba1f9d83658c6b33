"""Analyses each FEN on standard input at depth 1, with the UCI engine named."""
import json
import sys

import chess.engine

with chess.engine.SimpleEngine.popen_uci(sys.argv[1]) as engine:
    for fen in sys.stdin:
        info = engine.analyse(chess.Board(fen.strip()), chess.engine.Limit(depth=1))
        print(json.dumps({"pv": [move.uci() for move in info.get("pv", [])], "score": str(info["score"].relative)}))
