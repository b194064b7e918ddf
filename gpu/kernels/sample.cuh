// One position of training data: see docs/training.md.
#pragma once

#include "position.cuh"

struct alignas(16) Sample {
    Bitboard sides[2];
    unsigned kinds[3];
    int16_t value;
    uint8_t mover;
    // Half-points for the mover.
    uint8_t result;

    INLINE static Sample of(const Position& position, int value) {
        const Bitboard white = side_or(WHITE, position.placed()), red = side_or(RED, position.placed());
        const int index = __popcll((white | red) & (bit(position.square()) - 1));
        const unsigned kind = position.kind() == NO_KIND ? 0 : unsigned(position.kind()) << index % 8 * 4;
        const auto word = [&](int at) { return warp_or(index / 8 == at ? kind : 0); };
        return {{white, red}, {word(0), word(1), word(2)}, int16_t(value), uint8_t(position.mover), 1};
    }

    INLINE Position position() const {
        Bitboard rest = sides[color()];
        for (int skipped = 0; skipped < lane() % SIDE_LANES; ++skipped) rest &= rest - 1;
        if (rest == 0) return {Position::NO_PIECE, mover, 0};
        const int square = last_square(rest & -rest), index = __popcll((sides[WHITE] | sides[RED]) & (bit(square) - 1));
        return {int(kinds[index / 8] >> index % 8 * 4 & 15) << 6 | square, mover, 0};
    }
};

static_assert(sizeof(Sample) == 32);
