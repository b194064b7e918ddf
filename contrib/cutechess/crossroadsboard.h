/*
    Crossroads Chess for Cute Chess.
    Copyright (C) 2026 The Crossroads contributors

    SPDX-License-Identifier: GPL-3.0-or-later

    This file is free software under the GNU General Public License, version 3
    or, at your option, any later version. It comes with no warranty.
*/

#ifndef CROSSROADSBOARD_H
#define CROSSROADSBOARD_H

#include "westernboard.h"

namespace Chess {

/*!
 * \brief A board for Crossroads Chess
 *
 * Crossroads Chess is played on six files and eight ranks, with a river
 * between ranks four and five. Each side has a king, a bishop, a knight and
 * three pawns from chess, and a chariot (V, a rook), a cannon (C), a horse (H)
 * and three soldiers (O) from xiangqi. Pawns promote to queens only. There is
 * no castling and no en passant capture.
 *
 * A player wins by moving the king to the far rank, or by leaving the opponent
 * without a legal move. The player who completes a threefold repetition loses.
 * Only the fifty-move rule draws, and soldier moves do not reset its count.
 */
class LIB_EXPORT CrossroadsBoard : public WesternBoard
{
	public:
		/*! Creates a new CrossroadsBoard object. */
		CrossroadsBoard();

		// Inherited from WesternBoard
		Board* copy() const override;
		QString variant() const override;
		int width() const override;
		QString defaultFenString() const override;
		Result result() override;
		bool winPossible(Side side) const override;

	protected:
		/*! The xiangqi pieces that chess has no match for. */
		enum CrossroadsPieceType
		{
			Cannon = King + 1, //!< Captures over a screen
			Horse,		   //!< A knight that can be blocked
			Soldier		   //!< Steps sideways past the river
		};

		// Inherited from WesternBoard
		bool hasCastling() const override;
		bool hasEnPassantCaptures() const override;
		bool vSetFenString(const QStringList& fen) override;
		void addPromotions(int sourceSquare, int targetSquare,
				   QVarLengthArray<Move>& moves) const override;
		void generateMovesForPiece(QVarLengthArray<Move>& moves,
					   int pieceType,
					   int square) const override;
		bool inCheck(Side side, int square = 0) const override;

	private:
		int forwardOffset(Side side) const;
		int relativeRank(Side side, int square) const;
		bool isPastRiver(Side side, int square) const;
		bool hasWonRace(Side side) const;
		int nextObstacle(int square, int offset) const;
		int cannonTarget(int square, int offset) const;
		int horseLeg(int source, int target) const;

		void addMove(int source, int target,
			     QVarLengthArray<Move>& moves) const;
		void addCannonMoves(int source,
				    QVarLengthArray<Move>& moves) const;
		void addHorseMoves(int source,
				   QVarLengthArray<Move>& moves) const;
		void addSoldierMoves(int source,
				     QVarLengthArray<Move>& moves) const;

		bool cannonAttacks(Side attacker, int square) const;
		bool horseAttacks(Side attacker, int square) const;
		bool soldierAttacks(Side attacker, int square) const;
};

} // namespace Chess
#endif // CROSSROADSBOARD_H
