//! `crossroads solve`.

use super::Desk;

#[test]
fn each_kind_of_problem_is_judged() {
    let desk = Desk::new();
    let (mate, race) = ("k5/6/1K4/6/6/6/6/5V w - -", "6/6/k3K1/6/6/6/6/6 w - -");
    desk.write("s.epd", format!("{mate} bm Vf8#; id \"mate\";\n{mate} am f1f8;\n{race} dm 2;\n{race} dm 1;\n"));
    let run = desk.run("solve s.epd --depth 5");
    let starts = [
        "solved  mate: Vf8# after ",
        "missed  line 2: Vf8# {+M1/",
        "solved  line 3: K",
        "missed  line 4: K",
        "2 of 4 solved",
    ];
    assert!(
        run.out.lines().count() == 5 && run.out.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{}",
        run.out
    );
    assert_eq!(run.status, Some(1));

    for (operations, cause) in [("bm Va8", "line 1: bm Va8: illegal"), ("id x", "line 1: the position has no bm")] {
        desk.write("s.epd", format!("{mate} {operations}"));
        assert!(desk.run("solve s.epd").err.contains(cause), "{cause}");
    }
}

#[test]
fn no_condition_is_dropped() {
    let desk = Desk::new();
    // Every step to rank 7 wins in two, and Kc5 does not.
    let race = "6/6/3K2/6/k5/6/6/6 w - -";
    for (operations, verdict) in [
        ("bm #2;", "solved"),
        ("bm#2; dm 2; am Kc5", "solved"),
        ("dm 2; c0 I am sure", "solved"),
        ("bm #1;", "missed"),
        ("am Kc5; bm #1;", "missed"),
        ("bm #2; bm Kc5;", "missed"),
        ("am Kc5; am Kc7 Kd7 Ke7;", "missed"),
        ("dm 2; id \"one\" bm Kc5;", "missed"),
        ("dm 2; id one bm Kc5;", "missed"),
        ("dm 2; bm=Kc5 id \"one\"", "missed"),
        ("am Kc5 dm 1", "missed"),
    ] {
        desk.write("s.epd", format!("{race} {operations}"));
        let run = desk.run("solve s.epd --depth 5");
        assert!(run.out.starts_with(verdict), "{operations}: {}{}", run.out, run.err);
    }
    for (operations, cause) in [
        ("am Kc5; bm #-2;", "bm needs the number of moves"),
        ("bm #0;", "bm needs the number of moves"),
        ("dm 0;", "dm needs the number of moves"),
        ("am Kc5; mate 1;", "write dm"),
        ("am Kc5; md 1;", "write dm"),
        ("am Kc5; bm;", "bm needs a move"),
        ("dm 2; bm #3;", "both in 2 and in 3"),
        ("bm Kc7; bm Kc5;", "bm is given twice"),
        ("dm 2; bn Kc5;", "bn has moves"),
        ("dm 2; Kc5;", "no bm or am before"),
        ("dm 2; bmKc5;", "needs a space"),
        ("dm 2; id \"one; bm Kc5; c0 \"two\";", "not closed"),
    ] {
        desk.write("s.epd", format!("{race} {operations}"));
        let run = desk.run("solve s.epd --depth 5");
        assert!(run.err.contains(cause), "{operations}: {}{}", run.out, run.err);
    }
}
