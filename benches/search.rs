//! Benchmarks of the evaluation and of the search.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use crossroads::eval::classical;
use crossroads::eval::nnue::Accumulators;
use crossroads::rules::PositionWithAttacks;
use crossroads::{Game, Limits, Network, Position, Searcher};

const MIDDLEGAME: &str = "b3cv/pk1o2/1pnho1/2p2o/O2P2/1OHN1P/2O1P1/VC2KB w - - 2 10";
const NODES: u64 = 50_000;

fn evaluation(criterion: &mut Criterion, position: &Position) {
    criterion.bench_function("evaluate/classical", |bench| bench.iter(|| classical::evaluate(black_box(position))));

    criterion.bench_function("attack maps", |bench| bench.iter(|| PositionWithAttacks::of(black_box(position))));

    let network = Network::embedded();
    let mv = position.parse_move("d4c5").expect("a capture");
    let mut child = position.clone();
    child.play(mv).expect("the move is legal");
    let mut accumulators = Accumulators::new(&network, position);
    criterion.bench_function("evaluate/network after a capture", |bench| {
        bench.iter(|| {
            accumulators.descend(0, position, black_box(mv), &child);
            accumulators.evaluate(&child, 1)
        });
    });
}

fn search(criterion: &mut Criterion, position: &Position) {
    let game = Game::new(position.clone());
    let mut searcher = Searcher::new();
    let mut group = criterion.benchmark_group("search");
    group.throughput(Throughput::Elements(NODES));
    group.bench_function("middlegame", |bench| {
        bench.iter(|| {
            searcher.clear();
            searcher.search(&game, &Limits::nodes(NODES))
        });
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let position = MIDDLEGAME.parse().expect("a FEN");
    evaluation(&mut criterion, &position);
    search(&mut criterion, &position);
    criterion.final_summary();
}
