//! What must hold for any input, tried on seeded random input.

use fastrand::Rng;

use super::harness::*;

fn pick<'a>(rng: &mut Rng, items: &[&'a str]) -> &'a str {
    items[rng.usize(..items.len())]
}

/// The legal moves in the engine's spelling, taken from the output of a perft.
fn legal_moves(engine: &mut Engine) -> Vec<String> {
    let reply = engine.ask("go perft 1", "Nodes searched");
    let counted_once = reply.lines.iter().filter_map(|line| line.strip_suffix(": 1"));
    counted_once.filter(|&text| text != "Nodes searched").map(str::to_owned).collect()
}

/// Changes, removes or inserts something at a random place in `line`.
fn mutate(line: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.usize(..line.len());
    match rng.u8(..4) {
        0 => line[at] = rng.u8(..),
        1 => {
            line.remove(at);
        }
        2 => {
            line.splice(at..at, rng.char(..).to_string().into_bytes());
        }
        _ => {
            let awkward_text = pick(rng, &["99999999999999999999", "\"", "“", "/", " ", "+"]);
            line.splice(at..at, awkward_text.bytes());
        }
    }
}

#[test]
fn fens_sfens_and_moves_survive_a_round_trip() {
    let mut rng = Rng::with_seed(1);
    let mut uci = Engine::start(&["uci"]);
    let mut usi = Engine::start(&["usi"]);
    let show = |engine: &mut Engine, position: String| engine.ask(&format!("position {position}\nd"), "Result");
    for _ in 0..40 {
        let plies = rng.usize(..200);
        let game = random_game(&mut rng, plies);
        let fen = game.position().to_string();
        let shown = show(&mut uci, format!("startpos moves {}", move_list(&game)));
        assert_eq!(shown.only("Fen: "), fen);
        assert_eq!(show(&mut uci, format!("fen {fen}")).only("Fen: "), fen);

        let sfen = shown.only("Sfen: ");
        let reread = show(&mut usi, format!("sfen {sfen}"));
        assert_eq!(reread.only("Sfen: "), sfen);
        assert_eq!(reread.only("Key: "), shown.only("Key: "));

        // Each dialect must read its own spelling of a move as the same move.
        let uci_moves = legal_moves(&mut uci);
        let usi_moves = legal_moves(&mut usi);
        assert_eq!(uci_moves.len(), game.position().legal_moves().len());
        assert_eq!(usi_moves.len(), uci_moves.len());
        for (uci_move, usi_move) in uci_moves.iter().zip(&usi_moves) {
            let by_uci = show(&mut uci, format!("fen {fen} moves {uci_move}"));
            assert_eq!(show(&mut usi, format!("fen {fen} moves {usi_move}")).only("Fen: "), by_uci.only("Fen: "));
        }
    }
}

#[test]
fn no_line_of_bytes_ends_the_conversation() {
    let uci = [
        "position startpos moves d2d4 c7c5 d4c5",
        "position fen 6/4P1/k5/6/6/6/6/1R2K1 w - - 0 1 moves e7e8=Q",
        "position sfen 6/4P1/k5/6/6/6/6/4K1 b - 1 moves 2b2a+",
        "go wtime 1 btime 1.5 winc -1 movestogo 2 searchmoves d2d4 3g3e",
        "setoption name Skill Level value \"-3\"",
        "setoption name VariantPath value 'a b' # c",
        "banmoves d2d3 3g3f",
    ];
    let xboard =
        ["setboard 6/4P1/k5/6/6/6/6/4K1 w", "level 40 0:01 0.1", "usermove e7e8q", "option MultiPV=2", "lift e7"];
    let mut rng = Rng::with_seed(2);
    for (dialect, samples) in [("uci", &uci[..]), ("usi", &uci), ("xboard", &xboard)] {
        let mut engine = Engine::start(&[dialect]);
        let end_search = if dialect == "xboard" { "\nforce\n" } else { "\nstop\n" };
        for _ in 0..3000 {
            let mut line = pick(&mut rng, samples).as_bytes().to_vec();
            for _ in 0..rng.u8(..4) {
                mutate(&mut line, &mut rng);
            }
            line.extend(end_search.as_bytes());
            engine.write(&line);
        }
        let reply = engine.ask("uci\nposition startpos moves a2a3\nd", "Fen: bknhcv/pppooo/6/6/6/O5/");
        assert!(reply.lines.len() > 500, "{dialect}");
        engine.finish();
    }
}

#[test]
fn any_interleaving_gives_one_bestmove_for_each_go() {
    let race_won = format!("position fen {RACE_WON}");
    let commands = [
        "go depth 3",
        "go movetime 1",
        "go infinite",
        "go ponder wtime 20 btime 20",
        "go ponder",
        "go",
        "go depth x",
        "stop",
        "ponderhit",
        "isready",
        "ucinewgame",
        "uci",
        "d",
        "flip",
        "position startpos moves d2d4",
        "position startpos moves d2d5",
        &race_won,
        "setoption name Hash value 2",
        "setoption name Threads value 2",
        "setoption name Clear Hash",
    ];
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let script: Vec<_> = (0..40).map(|_| pick(&mut rng, &commands)).collect();
        let mut engine = Engine::start(&[]);
        let mut reply = Reply::default();
        // Waiting for `readyok` varies how far the search has come when the next command arrives.
        for &command in &script {
            match command {
                "isready" => reply.lines.extend(engine.ask(command, "readyok").lines),
                _ => engine.write(format!("{command}\n").as_bytes()),
            }
        }
        engine.write(pick(&mut rng, &["", "quit"]).as_bytes());
        reply.lines.extend(engine.finish().lines);
        let searches = script.iter().filter(|command| command.starts_with("go")).count();
        assert_eq!(reply.best_moves().len(), searches, "{script:?}");
    }
}

#[test]
fn any_interleaving_keeps_xboards_game_legal() {
    let commands =
        ["go", "go", "?", "force", "new\nsd 3", "analyze", "exit", "undo", "hard", "easy", "playother", "cores 2"];
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let mut engine = Engine::start(&["xboard"]);
        engine.write(b"sd 3\n");
        let mut moves = Vec::<String>::new();
        for _ in 0..30 {
            let position = game(START, &moves.join(" ")).position().clone();
            let user_move = rng.choice(position.legal_moves().iter()).map(ToString::to_string).filter(|_| rng.bool());
            let command = user_move.as_deref().unwrap_or(pick(&mut rng, &commands));
            match command {
                "new\nsd 3" => moves.clear(),
                "undo" => {
                    moves.pop();
                }
                _ => moves.extend(user_move.clone()),
            }
            let reply = engine.ask(&format!("{command}\nping 1"), "pong");
            moves.extend(reply.all("move ").into_iter().map(Into::into));
            assert_eq!(engine.ask("d", "Result").only("Fen: "), game(START, &moves.join(" ")).position().to_string());
        }
        engine.finish();
    }
}

#[test]
fn every_pv_is_legal_and_stops_where_the_game_ends() {
    let mut rng = Rng::with_seed(3);
    let mut engine = Engine::start(&[]);
    let mut endings = 0;
    for _ in 0..150 {
        let plies = rng.usize(..300);
        let game = random_game(&mut rng, plies);
        let level = pick(&mut rng, &["-20", "2", "20", "20"]);
        let lines = rng.u8(1..4);
        let threads = rng.u8(1..3);
        let commands = format!(
            "setoption name Skill Level value {level}\nsetoption name MultiPV value {lines}\n\
             setoption name Threads value {threads}\nposition startpos moves {}\ngo nodes {}",
            move_list(&game),
            rng.u32(..4000)
        );
        let reply = engine.ask(&commands, "bestmove");
        for info in reply.all("info depth ") {
            let mut line = game.clone();
            for text in after(info, "pv") {
                assert_eq!(line.outcome(), None, "{commands}\n{info}");
                line.play(line.position().parse_move(text).expect(info)).unwrap();
            }
            if info.contains("score mate 1 ") {
                let winner = line.outcome().and_then(|outcome| outcome.winner);
                assert_eq!(winner, Some(game.position().side_to_move()), "{commands}\n{info}");
                endings += 1;
            }
            if info.contains("score cp 0 ") && after(info, "pv").len() == 1 {
                assert_eq!(line.outcome().map(|outcome| outcome.winner), Some(None), "{commands}\n{info}");
            }
        }
        let pv = after(reply.last_info(), "pv");
        assert_eq!(reply.only("bestmove "), pv[..pv.len().min(2)].join(" ponder "), "{commands}");
    }
    assert!(endings > 0);
}
