//! Command lines that are refused before the first game.

use super::Desk;

#[test]
fn each_refusal_names_its_cause() {
    let desk = Desk::new();
    desk.write("bad.epd", "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB w\n\nrnbqkbnr/8/8/8/8/8/8/RNBQKBNR w\n");
    desk.write("bad.pgn", "1. d4 c5 *\n1. d4 Nf3 *\n");
    desk.write("over.epd", "4K1/6/k5/6/6/6/6/6 b");
    desk.write("empty.epd", "\n");
    for (flags, cause) in [
        ("-tb /tables", "-tb: not supported"),
        ("-each book=b.bin", "-each: book=b.bin: not supported, as this game has no Polyglot books"),
        ("-each proto=ucci", "\"ucci\" is not among uci, usi, xboard"),
        ("-each proto=xboard nodes=9", "has no limit of nodes"),
        ("-each proto=xboard st=0.5", "st=0.5: proto=xboard takes only whole seconds"),
        ("-each nodes=0", "nodes=0: \"0\" is not a whole number from 1 up"),
        ("-like fastchess -rounds 0", "-rounds 0 needs -sprt"),
        ("-each conf=absent", "engines.json"),
        ("-config file=bad.pgn", "bad.pgn: not a state"),
        ("-config outname=bad.pgn", "bad.pgn is kept"),
        ("-variant atomic", "\"atomic\" is not among crossroads"),
        ("-pgnout nodez=true", "nodez=true: not supported"),
        ("-pgnout g.pgn h.pgn", "h.pgn: not supported"),
        ("-rounds -1", "-rounds: \"-1\" is not a whole number from 1 up"),
        ("-each tc=fast", "tc=fast: not a time"),
        ("-each tc=1 st=1", "tc and st exclude each other"),
        ("-sprt elo0=5 elo1=0", "with elo0 the lower"),
        ("-shard 0/2", "shards are numbered from 1 to 2"),
        ("-resume", "-resume needs -pgnout"),
        ("-engine cmd=US depth=1", "two engines or more"),
        ("-engine cmd=US -engine cmd=US", "has no limit"),
        ("-each cmd=./absent", "2000 nodes (./absent) cannot be started"),
        ("-each dir=absent", "absent is not a directory"),
        ("-each option.UCI_Variant=shogi", "does not list shogi"),
        ("-openings file=bad.epd", "bad.epd: line 3: rank 8 has 8 files"),
        ("-openings file=bad.pgn", "bad.pgn: line 2: move 1... Nf3: illegal"),
        ("-openings file=over.epd", "line 1: the game is over"),
        ("-openings file=empty.epd", "it holds no opening"),
    ] {
        let run = desk.run(&format!("match {flags}"));
        assert!(run.status == Some(2) && run.err.contains(cause) && run.out.is_empty(), "{flags}: {}", run.err);
    }
}

#[test]
fn help_is_given_with_one_dash_or_two() {
    let desk = Desk::new();
    for line in ["match -help", "match --help", "match -rounds 1 -h", "report --help"] {
        assert!(desk.report(line).contains("Examples:"), "{line}");
    }
}
