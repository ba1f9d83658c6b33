"""Drives the "engine" on PATH through python-chess.

The library checks each move and line for legality, and logs what it finds wrong.
"""

import logging
import random
import unittest

import chess
import chess.engine
from chess.engine import Limit, Mate


class EngineTest(unittest.TestCase):
    def setUp(self):
        self.enterContext(self.assertNoLogs("chess.engine", logging.WARNING))
        self.engine = self.enterContext(chess.engine.SimpleEngine.popen_uci("engine", timeout=60))
        self.engine.configure({"Hash": 4})

    def test_plays_a_whole_game(self):
        board = chess.Board()
        while not board.is_game_over(claim_draw=True):
            result = self.engine.play(board, Limit(nodes=1000), info=chess.engine.INFO_ALL)
            self.assertEqual(result.info["pv"][0], result.move)
            board.push(result.move)
        self.assertGreater(board.ply(), 10)

    def test_ponders_through_hits_and_misses(self):
        board = chess.Board()
        clock = Limit(white_clock=1, black_clock=1, depth=4)
        with self.assertLogs("chess.engine", logging.DEBUG) as log:
            for turn in range(8):
                result = self.engine.play(board, clock, ponder=True)
                board.push(result.move)
                others = [m for m in board.legal_moves if m != result.ponder]
                board.push(result.ponder if result.ponder and (turn % 2 or not others) else others[0])
            self.engine.ping()
        self.assertEqual([r for r in log.records if r.levelno >= logging.WARNING], [])
        for command in ["ponderhit", "stop"]:
            self.assertTrue(any(line.endswith("<< " + command) for line in log.output), command)

    def test_multipv_gives_distinct_lines_best_first(self):
        lines = self.engine.analyse(chess.Board(), Limit(depth=6), multipv=5)
        self.assertEqual(len({line["pv"][0] for line in lines}), 5)
        scores = [line["score"].relative for line in lines]
        self.assertEqual(scores, sorted(scores, reverse=True))

    def test_finds_a_mate(self):
        board = chess.Board("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16")
        info = self.engine.analyse(board, Limit(mate=2))
        self.assertEqual(info["score"].relative, Mate(2))
        self.assertEqual(board.variation_san(info["pv"]), "16. Qb8+ Nxb8 17. Rd8#")

    def test_chess960_moves_agree(self):
        rng = random.Random(960)
        castled = 0
        for _ in range(6):
            board = chess.Board.from_chess960_pos(rng.randrange(960))
            # Without minor pieces and queens, castling comes up at once.
            for square, piece in board.piece_map().items():
                if piece.piece_type in (chess.KNIGHT, chess.BISHOP, chess.QUEEN):
                    board.remove_piece_at(square)
            while board.ply() < 20 and not board.is_game_over():
                lines = self.engine.analyse(board, Limit(depth=1), multipv=256)
                self.assertCountEqual([line["pv"][0] for line in lines], board.legal_moves)
                castles = list(board.generate_castling_moves())
                castled += bool(castles)
                board.push(rng.choice(castles or list(board.legal_moves)))
        self.assertGreater(castled, 5)


if __name__ == "__main__":
    unittest.main()
