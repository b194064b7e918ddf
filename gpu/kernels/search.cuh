// Principal variation search, cut down to what pays within a few thousand nodes.
//
// It keeps its own stack. A call would save every register once for each lane, and most hold the same value in all.
#pragma once

#include "evaluator.cuh"
#include "moves.cuh"

constexpr int MAX_PLY = 28, TABLE_SLOTS = 4096, KEY_SLOTS = 128, MAX_QUIESCENCE_PLIES = 8;
constexpr Value WIN = 32000, INFINITE = WIN + 1, SLOWEST_WIN = WIN - 1000;
// In place of a value: the node needs more search; the move that led here was illegal; it was not evaluated.
constexpr Value OPEN = WIN + 2, ILLEGAL = WIN + 3, NO_EVAL = WIN + 4;

INLINE bool is_proven(Value value) { return value >= SLOWEST_WIN || value <= -SLOWEST_WIN; }

// Brings a proven result `plies` nearer.
INLINE Value nearer(Value value, int plies) { return !is_proven(value) ? value : value + (value > 0 ? plies : -plies); }

enum Bound { LOWER = 1, UPPER = 2, EXACT = LOWER | UPPER };

struct alignas(16) Entry {
    unsigned key;
    Move move;
    int16_t value, eval, depth, bound;

    INLINE bool cuts_off(Value beta) const { return (bound & (value >= beta ? LOWER : UPPER)) != 0; }
};

struct alignas(16) Node {
    Value alpha, beta;
    int depth;
    Value best = -INFINITE, eval = NO_EVAL;
    unsigned key = 0;
    // The one being searched, and the last to raise alpha.
    Move move = NO_MOVE, best_move = NO_MOVE;
    int move_count = 0, halfmove_clock = 0;
    // How `move` is being searched: less deeply, with a null window, or in full.
    enum { REDUCED, SCOUT, FULL } pass = FULL;
    enum { PV = 1, CHECKED = 2, RACING = 4 };
    int flags = 0;
};

// What a game keeps in shared memory.
struct Memory {
    Node stack[MAX_PLY];
    History history;
    // Of the latest positions of the game and the line, by ply.
    unsigned keys[KEY_SLOTS];
};

struct Finding {
    Value value;
    // NO_MOVE if the game is over, or the mover steps home.
    Move move;
    int nodes;
};

// By lane, for each ply of the line.
struct Line {
    int pieces[MAX_PLY];
    Moves moves[MAX_PLY];
};

class Search {
    Memory& memory;
    Line& line;
    Entry* table;
    // Keeps two networks' entries apart.
    unsigned salt;
    Evaluator evaluator;
    int game_ply, ply = 0, nodes = 0;

    Position position;
    Node node;
    Moves moves;

public:
    INLINE Search(Memory& memory, Line& line, Entry* table, unsigned salt, const Network& network, const Position& root,
                  int game_ply)
        : memory(memory), line(line), table(table), salt(salt), evaluator(network), game_ply(game_ply),
          position(root), node{}, moves{} {}

    // Starts no new iteration after `soft_nodes`.
    INLINE Finding deepen(int soft_nodes) {
        for (int depth = 1;; ++depth) {
            const Value value = search(depth);
            if (nodes >= soft_nodes || is_proven(value) || node.best_move == NO_MOVE || depth == MAX_PLY)
                return {value, node.best_move, nodes};
        }
    }

private:
    INLINE Value search(int depth) {
        node = {-INFINITE, INFINITE, depth};
        for (;;) {
            Value value = enter();
            if (value == OPEN && !pick_move()) value = finish();
            while (value != OPEN) {
                if (ply == 0) return value;
                ascend();
                value = resume(-value);
            }
            descend();
        }
    }

    // Returns the node's value if that takes no move. Otherwise it lists them.
    INLINE Value enter() {
        node.key = position.key();
        const Entry entry = table[(node.key ^ salt) % TABLE_SLOTS];
        const State state(position);
        if (!state.is_legal()) return ILLEGAL;
        if (completes_repetition()) return WIN - ply;
        if (position.halfmove_clock >= 100) return 0;
        if (state.wins_race()) return WIN - ply - 1;
        ++nodes;

        const bool pv = node.beta > node.alpha + 1, hit = entry.key == (node.key ^ salt);
        if (hit && !pv && entry.depth >= node.depth && entry.cuts_off(node.beta)) return nearer(entry.value, -ply);
        node.flags =
            (pv ? Node::PV : 0) | (state.in_check() ? Node::CHECKED : 0) | (state.faces_race() ? Node::RACING : 0);

        const Reach checking = state.checking_squares();
        const bool too_deep = node.depth <= -MAX_QUIESCENCE_PLIES || ply == MAX_PLY;
        if (!must_defend() || too_deep) {
            node.eval = hit && entry.eval != NO_EVAL ? entry.eval : flattened(evaluator.evaluate(state, checking));
            const bool improves = hit && !is_proven(entry.value) && entry.cuts_off(eval());
            const Value estimate = improves ? entry.value : eval();
            const int margin = node.depth <= 0 ? 0 : 10 + 50 * node.depth;
            if (too_deep || ((!pv || node.depth <= 0) && !is_proven(node.beta) && estimate - margin >= node.beta)) {
                if (!hit) store({node.key ^ salt, NO_MOVE, 0, int16_t(node.eval), 0, 0});
                return too_deep || pv ? estimate : (estimate + node.beta) / 2;
            }
            // Razoring.
            if (!pv && !is_proven(node.alpha) && node.depth <= 2 && estimate + 200 * node.depth <= node.alpha)
                node.depth = min(node.depth, 0);
            if (node.depth <= 0) {
                node.best = estimate;
                if (estimate >= node.beta) return estimate;
                node.alpha = max(node.alpha, estimate);
            }
        }
        moves = Moves::generate(state, checking.attacks, node.depth <= 0 && !must_defend());
        if (lanes_where(moves.slots[0] != NO_MOVE) != 0)
            moves.score(position, memory.history, hit ? entry.move : NO_MOVE);
        return OPEN;
    }

    INLINE bool completes_repetition() {
        const int now = game_ply + ply, back = 2 * (lane() + 1);
        publish(memory.keys[now % KEY_SLOTS], node.key);
        if (position.halfmove_clock < 8) return false;
        return __popc(lanes_where(back <= position.halfmove_clock &&
                                  memory.keys[unsigned(now - back) % KEY_SLOTS] == node.key)) >= 2;
    }

    INLINE bool must_defend() const { return (node.flags & (Node::CHECKED | Node::RACING)) != 0; }

    // As in the engine, values are noise past 1000, and fade as the fifty-move draw nears.
    INLINE static Value flattened(Value value) {
        const Value fitted = min(max(value, -1000), 1000);
        return fitted + (value - fitted) / 8;
    }

    INLINE Value eval() const { return node.eval * (256 - position.halfmove_clock) / 256; }

    // Chooses the next move and its first pass. Nothing is pruned until some move avoids a loss.
    INLINE bool pick_move() {
        const int depth = node.depth, count = node.move_count;
        const bool prunes = ply > 0 && node.best > -SLOWEST_WIN && (node.flags & Node::RACING) == 0;
        const bool futile = node.eval != NO_EVAL && eval() + 100 * depth - 50 <= node.alpha;
        const bool skips_quiets = prunes && (depth <= 0 || futile || count >= 6 + depth * depth);
        const bool skips_losing = prunes && depth <= 2;
        const int kept = depth <= 0 ? NOISY : NOISY | FORCING;
        node.move = moves.take_best([&](Move move) {
            return !(skips_losing && (move & LOSING) != 0) && !(skips_quiets && (move & kept) == 0);
        });
        node.pass = count == 0 || depth <= 0 ? Node::FULL : reduction() > 0 ? Node::REDUCED : Node::SCOUT;
        return node.move != NO_MOVE;
    }

    INLINE int reduction() const {
        const auto log = [](int number) { return 31 - __clz(number); };
        if (node.depth < 3 || must_defend() || (node.move & (NOISY | LOSING)) == NOISY) return 0;
        const int quarters = 3 + log(node.depth) * log(node.move_count + 1) + ((node.move & LOSING) != 0 ? 4 : 0) -
                             ((node.move & FORCING) != 0 ? 4 : 0) - ((node.flags & Node::PV) != 0 ? 2 : 0);
        return min(quarters / 4, node.depth - 2);
    }

    INLINE void descend() {
        node.halfmove_clock = position.halfmove_clock;
        publish(memory.stack[ply], node);
        line.pieces[ply] = position.piece;
        line.moves[ply++] = moves;
        position = position.after(node.move);
        const int depth = node.depth - 1 - (node.pass == Node::REDUCED ? reduction() : 0);
        node = {node.pass == Node::FULL ? -node.beta : -node.alpha - 1, -node.alpha, depth};
    }

    INLINE void ascend() {
        node = memory.stack[--ply];
        moves = line.moves[ply];
        position = {line.pieces[ply], position.mover ^ 1, node.halfmove_clock};
    }

    // Takes in the value of the move being searched. Returns the node's own once that is settled.
    INLINE Value resume(Value value) {
        if (value != -ILLEGAL) {
            if (value > node.alpha && (node.pass == Node::REDUCED || (node.pass == Node::SCOUT && value < node.beta))) {
                node.pass = node.pass == Node::REDUCED ? Node::SCOUT : Node::FULL;
                return OPEN;
            }
            // A move that lets the king step home does not make the next one late.
            node.move_count += int(value > ply + 2 - WIN);
            node.best = max(node.best, value);
            if (value > node.alpha) node.alpha = value, node.best_move = node.move;
        }
        return node.alpha < node.beta && pick_move() ? OPEN : finish();
    }

    INLINE Value finish() {
        // Checkmate and stalemate both lose.
        const Value value = max(node.best, ply - WIN);
        const Move move = node.best_move;
        if (move != NO_MOVE && (move & NOISY) == 0 && node.depth > 0)
            moves.teach(memory.history, position.mover, move, min(400 * node.depth, 2400));
        const int bound = value >= node.beta ? LOWER : move != NO_MOVE && node.depth > 0 ? EXACT : UPPER;
        store({node.key ^ salt, move & MOVE_MASK, int16_t(nearer(value, ply)), int16_t(node.eval),
               int16_t(max(node.depth, 0)), int16_t(bound)});
        return value;
    }

    INLINE void store(const Entry& entry) { publish(table[entry.key % TABLE_SLOTS], entry); }
};
