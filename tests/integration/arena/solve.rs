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
