/*
    Crossroads Chess for Cute Chess.
    Copyright (C) 2026 The Crossroads contributors

    SPDX-License-Identifier: GPL-3.0-or-later

    This file is free software under the GNU General Public License, version 3
    or, at your option, any later version. It comes with no warranty.
*/

#include "crossroadsboard.h"
#include "westernzobrist.h"

namespace Chess {

CrossroadsBoard::CrossroadsBoard()
    : WesternBoard(new WesternZobrist())
{
	// The last argument names the drawing in the GUI's piece set
	setPieceType(Rook, tr("chariot"), "V", RookMovement, "R");
	setPieceType(Cannon, tr("cannon"), "C", 0, "CANNON");
	setPieceType(Horse, tr("horse"), "H", 0, "ZE");
	setPieceType(Soldier, tr("soldier"), "O", 0, "F");
}

Board* CrossroadsBoard::copy() const
{
	return new CrossroadsBoard(*this);
}

QString CrossroadsBoard::variant() const
{
	return "crossroads";
}

int CrossroadsBoard::width() const
{
	return 6;
}

QString CrossroadsBoard::defaultFenString() const
{
	return "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w - - 0 1";
}

Result CrossroadsBoard::result()
{
	const Side opponent = sideToMove();
	const Side mover = opponent.opposite();
	const auto win = [](Side winner, const QString& reason)
	{
		return Result(Result::Win, winner,
			      reason.arg(winner.toString()));
	};

	// The order matters: several of these can be true at once
	if (hasWonRace(mover))
		return win(mover, tr("%1 wins the race"));
	if (!canMove())
		return win(mover, inCheck(opponent)
					  ? tr("%1 mates")
					  : tr("%1 wins by stalemate"));
	if (repeatCount() >= 2)
		return win(opponent, tr("%1 wins by 3-fold repetition"));
	if (reversibleMoveCount() >= 100)
		return Result(Result::Draw, Side::NoSide,
			      tr("Draw by fifty moves rule"));
	return Result();
}

bool CrossroadsBoard::winPossible(Side) const
{
	// Even a bare king can win the race
	return true;
}

bool CrossroadsBoard::hasCastling() const
{
	return false;
}

bool CrossroadsBoard::hasEnPassantCaptures() const
{
	return false;
}

bool CrossroadsBoard::vSetFenString(const QStringList& fen)
{
	// A king on its far rank would have ended the game a ply earlier
	return WesternBoard::vSetFenString(fen) && !hasWonRace(sideToMove());
}

void CrossroadsBoard::addPromotions(int sourceSquare, int targetSquare,
				    QVarLengthArray<Move>& moves) const
{
	moves.append(Move(sourceSquare, targetSquare, Queen));
}

void CrossroadsBoard::generateMovesForPiece(QVarLengthArray<Move>& moves,
					    int pieceType, int square) const
{
	if (hasWonRace(sideToMove().opposite()))
		return;

	switch (pieceType)
	{
	case Cannon:
		addCannonMoves(square, moves);
		break;
	case Horse:
		addHorseMoves(square, moves);
		break;
	case Soldier:
		addSoldierMoves(square, moves);
		break;
	default:
		WesternBoard::generateMovesForPiece(moves, pieceType, square);
	}
}

bool CrossroadsBoard::inCheck(Side side, int square) const
{
	if (square == 0)
		square = kingSquare(side);

	const Side attacker = side.opposite();
	return WesternBoard::inCheck(side, square)
	       || cannonAttacks(attacker, square)
	       || horseAttacks(attacker, square)
	       || soldierAttacks(attacker, square);
}

int CrossroadsBoard::forwardOffset(Side side) const
{
	// Each rank of the square array has a wall at both ends
	const int rankOffset = width() + 2;
	return side == Side::White ? -rankOffset : rankOffset;
}

// Counts from zero at the back rank of side
int CrossroadsBoard::relativeRank(Side side, int square) const
{
	const int rank = chessSquare(square).rank();
	return side == Side::White ? rank : height() - 1 - rank;
}

bool CrossroadsBoard::isPastRiver(Side side, int square) const
{
	return relativeRank(side, square) >= height() / 2;
}

bool CrossroadsBoard::hasWonRace(Side side) const
{
	return relativeRank(side, kingSquare(side)) == height() - 1;
}

// Returns the first square along offset that holds a piece or a wall
int CrossroadsBoard::nextObstacle(int square, int offset) const
{
	square += offset;
	while (pieceAt(square).isEmpty())
		square += offset;
	return square;
}

// Returns the obstacle behind the screen, or a wall if there is no screen
int CrossroadsBoard::cannonTarget(int square, int offset) const
{
	const int screen = nextObstacle(square, offset);
	return pieceAt(screen).isWall() ? screen : nextObstacle(screen, offset);
}

// Returns the square that must be empty for a horse to make this leap
int CrossroadsBoard::horseLeg(int source, int target) const
{
	const Square from = chessSquare(source);
	const Square to = chessSquare(target);

	// Halving leaves one step of the leap's long side and none of the short
	return squareIndex(Square(from.file() + (to.file() - from.file()) / 2,
				  from.rank() + (to.rank() - from.rank()) / 2));
}

// Adds the move unless a wall or a friendly piece is on the target
void CrossroadsBoard::addMove(int source, int target,
			      QVarLengthArray<Move>& moves) const
{
	const Piece piece = pieceAt(target);
	if (piece.isEmpty() || piece.side() == sideToMove().opposite())
		moves.append(Move(source, target));
}

void CrossroadsBoard::addCannonMoves(int source,
				     QVarLengthArray<Move>& moves) const
{
	for (const int offset : m_rookOffsets)
	{
		const int screen = nextObstacle(source, offset);
		for (int sq = source + offset; sq != screen; sq += offset)
			moves.append(Move(source, sq));
		addMove(source, cannonTarget(source, offset), moves);
	}
}

void CrossroadsBoard::addHorseMoves(int source,
				    QVarLengthArray<Move>& moves) const
{
	for (const int offset : m_knightOffsets)
	{
		const int target = source + offset;
		if (!pieceAt(target).isWall()
		    && pieceAt(horseLeg(source, target)).isEmpty())
			addMove(source, target, moves);
	}
}

void CrossroadsBoard::addSoldierMoves(int source,
				      QVarLengthArray<Move>& moves) const
{
	addMove(source, source + forwardOffset(sideToMove()), moves);
	if (isPastRiver(sideToMove(), source))
	{
		addMove(source, source - 1, moves);
		addMove(source, source + 1, moves);
	}
}

bool CrossroadsBoard::cannonAttacks(Side attacker, int square) const
{
	const Piece cannon(attacker, Cannon);
	for (const int offset : m_rookOffsets)
	{
		if (pieceAt(cannonTarget(square, offset)) == cannon)
			return true;
	}
	return false;
}

bool CrossroadsBoard::horseAttacks(Side attacker, int square) const
{
	const Piece horse(attacker, Horse);
	for (const int offset : m_knightOffsets)
	{
		const int source = square + offset;
		if (pieceAt(source) == horse
		    && pieceAt(horseLeg(source, square)).isEmpty())
			return true;
	}
	return false;
}

bool CrossroadsBoard::soldierAttacks(Side attacker, int square) const
{
	const Piece soldier(attacker, Soldier);
	if (pieceAt(square - forwardOffset(attacker)) == soldier)
		return true;
	return isPastRiver(attacker, square)
	       && (pieceAt(square - 1) == soldier
		   || pieceAt(square + 1) == soldier);
}

} // namespace Chess
