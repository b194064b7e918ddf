//! The public interface, as a program outside the crate uses it.

use crossroads::pgn::{Reader, Record};
use crossroads::{Bitboard, Color, Game, Limits, Move, Network, Piece, Position, PositionBuilder, Searcher, Square};

/// The positions of ten random games.
fn positions() -> Vec<Position> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut positions = Vec::new();
    for _ in 0..10 {
        let mut game = Game::default();
        while game.outcome().is_none() {
            positions.push(game.position().clone());
            let moves = game.position().legal_moves();
            game.play(*rng.choice(moves.iter()).unwrap()).unwrap();
        }
    }
    positions
}

#[test]
fn the_sets_of_a_position_agree_with_its_pieces() {
    for position in positions() {
        let occupied = position.occupied();
        let mover = position.side_to_move();
        let mut attacked = [Bitboard::EMPTY; 2];
        for (color, piece, square) in position.iter() {
            assert!((position.by_color(color) & position.by_piece(piece)).contains(square));
            for target in piece.attacks(color, square, occupied) {
                assert!(position.attackers(color, target).contains(square), "{position}");
                attacked[color as usize] |= target.into();
            }
        }
        assert_eq!(Color::ALL.map(|color| position.attacked_by(color)), attacked, "{position}");
        assert_eq!(position.checkers(), position.attackers(!mover, position.king(mover)));
        assert_eq!(!occupied, Square::all().filter(|&square| position.piece_at(square).is_none()).collect());
        assert_eq!(PositionBuilder::from(&position).build(), Ok(position));
    }
}

#[test]
fn the_default_position_is_the_start_and_its_key_ignores_the_counters() {
    let later: Position = "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w - - 8 5".parse().unwrap();
    assert!(later.is_same_position(&Position::default()));
    assert_ne!(later, Position::default());
    assert_eq!(later.key(), Position::default().key());
    assert!(!later.is_same_position(&"bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB b".parse().unwrap()));
    assert_eq!(later.pieces(Color::Black, Piece::Cannon).bits(), 1 << 60);
}

#[test]
fn an_illegal_move_is_an_error_wherever_it_goes() {
    let leap = Move::new("a3".parse().unwrap(), "b8".parse().unwrap(), true);
    let mut record = Record::default();
    record.main_line.plies.push(leap.into());
    assert!(Position::default().san(leap).is_err());
    assert!(record.game().is_err());
    let reread = Reader::new(record.to_string().as_bytes()).next().unwrap();
    assert!(reread.unwrap_err().to_string().contains("a3b8q"));
}

#[test]
fn a_searcher_takes_lines_a_level_and_a_network() {
    let search = |set: &dyn Fn(&mut Searcher)| {
        let mut searcher = Searcher::new();
        set(&mut searcher);
        searcher.search(&Game::default(), &Limits::depth(7)).unwrap()
    };
    let plain = search(&|_| {});
    assert_eq!(search(&|searcher| searcher.set_multi_pv(3)).lines.len(), 3);
    assert!(search(&|searcher| searcher.set_skill_level(-20)).depth < plain.depth);
    assert_ne!(search(&|searcher| searcher.set_network(None)).nodes, plain.nodes);

    let load = |path| Some(Network::load(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap().into());
    assert_eq!(search(&|searcher| searcher.set_network(load("src/eval/nnue/default.nnue"))).lines, plain.lines);
    assert_ne!(search(&|searcher| searcher.set_network(load("tests/samples/training/v1.nnue"))).lines, plain.lines);
}

#[test]
fn a_searcher_may_cross_threads() {
    fn shareable<T: Send + Sync>(value: T) -> T {
        value
    }
    let mut searcher = shareable(Searcher::new());
    let search = move || searcher.search(&Game::default(), &Limits::depth(1));
    assert!(std::thread::spawn(search).join().unwrap().is_some());
}
