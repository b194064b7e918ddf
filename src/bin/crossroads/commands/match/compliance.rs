//! `-compliance`: checks another engine against UCI and this game's endings, and says what to fix.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use crossroads::notation::START_FEN;
use crossroads::notation::text::{excerpt, printable};
use crossroads::protocol::uci::Dialect;
use crossroads::replies::{Reply, fault_of_pv};
use crossroads::rules::{Game, Move, Score};

use super::flags::read_player;
use super::words::Flag;
use crate::arena::engine::{Engine, Failure, Launch, Timeouts, position_command};
use crate::arena::player::Player;

const TIMEOUT: Duration = Duration::from_secs(10);
const SEARCH: &str = "go depth 6";

type Check = fn(&mut Engine) -> Result<()>;

/// What an engine should do, what to fix if it does not, and the check.
const CHECKS: [(&str, &str, Check); 14] = [
    ("names itself", "print `id name NAME` before `uciok`", |engine| {
        engine.description.name.as_ref().map(drop).context("it gives no name")
    }),
    ("searches to a depth", "print `info depth D score cp X pv ...` with legal moves, then `bestmove`", |engine| {
        let reply = search(engine, &game(START_FEN, "d2d4")?, SEARCH)?.1;
        ensure!(
            reply.score.is_some() && reply.pv.first() == Some(&reply.mv),
            "no exact score has a line that starts with its move"
        );
        Ok(())
    }),
    ("takes a limit of nodes", "end the search at `go nodes N`", |engine| moves_on(engine, "go nodes 1000")),
    ("takes a time for a move", "end the search at `go movetime MS`", |engine| moves_on(engine, "go movetime 100")),
    ("takes a clock", "read wtime, btime, winc, binc and movestogo, in milliseconds", |engine| {
        moves_on(engine, "go wtime 1000 btime 1000 winc 10 binc 10 movestogo 40")
    }),
    ("skips an unknown word", "UCI has an engine read on after a word that it does not know", |engine| {
        moves_on(engine, "go depth 2 xyzzy")
    }),
    ("listens while it searches", "answer `isready` during `go infinite`, and hold `bestmove` until `stop`", listens),
    ("promotes", "read and write a promotion as e7e8q", |engine| {
        search(engine, &game("6/P3P1/6/2k3/6/6/6/4K1 w", "e7e8q c5c4")?, "go depth 1").map(drop)
    }),
    ("wins the race", "a king that reaches the far rank wins at once", |engine| wins(engine, "6/4K1/k5/6/6/6/P5/6 w")),
    ("wins the race as Red", "Red's far rank is the first", |engine| wins(engine, "6/p5/6/6/6/K5/4k1/6 b")),
    ("mates", "checkmate wins", |engine| wins(engine, "k5/6/1K4/6/6/6/6/5V w")),
    ("wins by stalemate", "a side with no legal move loses", |engine| wins(engine, "k5/6/1K4/6/6/6/3B2/6 w")),
    ("shuns a repetition", "the move that makes a position's third occurrence loses", |engine| {
        let mut game = game("bknhcv/pppooo/6/6/6/6/OOOPPP/3NK1 b", "c8d6 d1c3 d6c8 c3d1 c8d6 d1c3 d6c8")?;
        let (mv, _) = search(engine, &game, SEARCH)?;
        game.play_unchecked(mv);
        ensure!(game.outcome().is_none(), "it plays {mv}, which completes the repetition");
        Ok(())
    }),
    ("knows a finished race", "once a king is home there is no legal move: answer `bestmove (none)`", |engine| {
        let game = game("4K1/6/k5/6/6/6/P5/6 b", "")?;
        let Reply { mv, .. } = ask(engine, &game, SEARCH)?;
        ensure!(Move::from_coordinates(&mv).is_err() || mv == "a1a1", "it plays {}", excerpt(&mv));
        Ok(())
    }),
];

/// `words` are the program, then its arguments and any `option.NAME=VALUE`.
pub fn run(words: &[String]) -> Result<ExitCode> {
    let (command, rest) = words.split_first().context("-compliance: the engine is missing")?;
    let (options, args): (Vec<_>, Vec<_>) =
        rest.iter().map(String::as_str).partition(|word| word.starts_with("option."));
    let mut launch = Launch::new(command);
    launch.args = args.into_iter().map(String::from).collect();
    launch.timeouts = Timeouts { ping: TIMEOUT, startup: TIMEOUT, new_game: TIMEOUT };
    let options = Flag { name: "compliance", words: options };
    let launch = read_player(Player { launch, ..Player::default() }, &[&options], Default::default())?.launch;

    let mut out = io::stdout();
    let mut failures = 0;
    for (behaviour, fix, check) in CHECKS {
        // A fresh process each time, so that one fault does not cause the next.
        let mut engine = Engine::start(&launch, &Default::default()).map_err(|error| anyhow!("{command} {error}"))?;
        match engine.new_game().map_err(Into::into).and_then(|()| check(&mut engine)) {
            Ok(()) => writeln!(out, "ok    {behaviour}")?,
            Err(error) => {
                failures += 1;
                let subject = if error.is::<Failure>() { "it " } else { "" };
                writeln!(out, "FAIL  {behaviour}: {subject}{}\n      Fix: {fix}", printable(&error.to_string()))?;
            }
        }
    }
    let total = CHECKS.len();
    let passed = total - failures;
    writeln!(out, "{passed} of {total} checks passed. `crossroads perft --suite --against` checks its moves")?;
    Ok(if failures == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn game(fen: &str, moves: &str) -> Result<Game> {
    let mut game = Game::new(fen.parse()?);
    for name in moves.split_whitespace() {
        game.play_unchecked(game.position().parse_move(name)?);
    }
    Ok(game)
}

fn ask(engine: &mut Engine, game: &Game, go: &str) -> Result<Reply> {
    engine.connection.send(&format!("{}\n{go}", position_command(game, Dialect::Uci)));
    let deadline = Some(Instant::now() + TIMEOUT);
    let mut reply = Reply::default();
    while !reply.read_uci(&engine.connection.read_line(deadline)?, Dialect::Uci, false) {}
    Ok(reply)
}

/// A search whose move and line must be legal, and spelled as UCI has it.
fn search(engine: &mut Engine, game: &Game, go: &str) -> Result<(Move, Reply)> {
    let reply = ask(engine, game, go)?;
    let position = game.position();
    let mv = position.legal_moves().into_iter().find(|mv| mv.to_string() == reply.mv);
    let mv = mv.with_context(|| format!("it plays {} in {position}, which has no such move", excerpt(&reply.mv)))?;
    fault_of_pv(game, &reply.pv, Dialect::Uci, None).map_or(Ok((mv, reply)), |fault| bail!("{fault} from {position}"))
}

fn moves_on(engine: &mut Engine, go: &str) -> Result<()> {
    search(engine, &Game::default(), go).map(drop)
}

fn listens(engine: &mut Engine) -> Result<()> {
    engine.connection.send("position startpos\ngo infinite\nisready");
    let deadline = Some(Instant::now() + TIMEOUT);
    loop {
        match engine.connection.read_line(deadline)?.split_whitespace().next() {
            Some("readyok") => break,
            Some("bestmove") => bail!("it moves before `stop`"),
            _ => {}
        }
    }
    Ok(engine.connection.exchange("stop", "bestmove", TIMEOUT)?)
}

/// The side to move in `fen` can win at once.
fn wins(engine: &mut Engine, fen: &str) -> Result<()> {
    let mut game = game(fen, "")?;
    let (mv, reply) = search(engine, &game, SEARCH)?;
    game.play_unchecked(mv);
    ensure!(game.outcome().is_some(), "it plays {mv} in {fen}, and misses a win in one");
    ensure!(reply.score == Some(Score::WinIn(1)), "it wins in {fen}, but does not score that `mate 1`");
    Ok(())
}
