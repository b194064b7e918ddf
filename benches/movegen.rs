//! Generating moves, making them and counting them, with cozy-chess on ordinary chess as a yardstick.
//!
//! "count two plies" and the perft group time the bulk-counting kernel of the instruction set in use. To time the other
//! kernel on a processor that has AVX-512, set `CROSSROADS_CPU` to `avx2` or `portable`.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use crossroads::{Position, perft};

fn positions_from_games() -> Vec<Position> {
    let lines = include_str!("../perft/games.epd").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split(';').next().unwrap().parse().unwrap()).collect()
}

fn bench_moves(criterion: &mut Criterion) {
    let positions = positions_from_games();
    let mut group = criterion.benchmark_group("moves");

    group.throughput(Throughput::Elements(positions.len() as u64));
    group.bench_function("list", |bencher| {
        bencher.iter(|| black_box(&positions).iter().map(|position| position.legal_moves().len()).sum::<usize>());
    });
    group.bench_function("count", |bencher| {
        bencher.iter(|| black_box(&positions).iter().map(|position| perft(position, 1).unwrap()).sum::<u64>());
    });

    group.bench_function("count two plies", |bencher| {
        bencher.iter(|| black_box(&positions).iter().map(|position| perft(position, 2).unwrap()).sum::<u64>());
    });

    let mut moves = Vec::new();
    for position in &positions {
        for mv in position.legal_moves() {
            moves.push((position, mv));
        }
    }
    group.throughput(Throughput::Elements(moves.len() as u64));
    group.bench_function("check", |bencher| {
        bencher.iter(|| black_box(&moves).iter().filter(|&&(position, mv)| position.is_legal(mv)).count());
    });
    group.bench_function("check, copy and make", |bencher| {
        bencher.iter(|| {
            for &(position, mv) in black_box(&moves) {
                let mut child = position.clone();
                child.play(mv).unwrap();
                black_box(&child);
            }
        });
    });
}

/// Perft for ordinary chess, by copy-make with bulk counting at the last ply.
fn chess_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            nodes += moves.len() as u64;
        } else {
            for mv in moves {
                let mut child = board.clone();
                child.play_unchecked(mv);
                nodes += chess_perft(&child, depth - 1);
            }
        }
        false
    });
    nodes
}

fn bench_perft(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("perft");
    let mut bench = |name: &str, count: &dyn Fn() -> u64| {
        group.throughput(Throughput::Elements(count()));
        group.bench_function(name, |bencher| bencher.iter(count));
    };

    let start = Position::default();
    let games = positions_from_games();
    bench("start", &|| perft(black_box(&start), 6).unwrap());
    bench("games", &|| black_box(&games).iter().map(|position| perft(position, 4).unwrap()).sum());

    let chess_start = cozy_chess::Board::default();
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1".parse().unwrap();
    bench("cozy-chess start", &|| chess_perft(black_box(&chess_start), 5));
    bench("cozy-chess kiwipete", &|| chess_perft(black_box(&kiwipete), 4));
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    bench_moves(&mut criterion);
    bench_perft(&mut criterion);
    criterion.final_summary();
}
