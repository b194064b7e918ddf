use std::fs;

use crossroads::{Position, TableValue, Tablebase};
use tempfile::TempDir;

use super::sample;

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

#[test]
fn a_table_of_version_1_gives_its_values_in_every_symmetry() {
    let tables = Tablebase::open(sample()).unwrap();
    assert_eq!(tables.max_pieces(), 2);
    for (fen, value) in [
        ("5k/6/6/6/6/6/6/5K w", Some(TableValue::Win(23))),
        ("k5/6/6/6/6/6/6/K5 w", Some(TableValue::Win(23))),
        ("6/K5/6/6/6/6/5k/6 b", Some(TableValue::Win(1))),
        ("6/K5/6/6/6/5k/6/6 b", Some(TableValue::Loss(2))),
        ("K5/6/6/6/6/5k/6/6 b", Some(TableValue::Loss(0))),
        ("5k/6/6/6/6/6/6/V4K w", None),
    ] {
        assert_eq!(tables.probe(&position(fen)).unwrap(), value, "{fen}");
        assert_eq!(tables.probe(&position(fen).flipped()).unwrap(), value, "{fen}");
    }
    assert_eq!(tables.probe(&Position::default()).unwrap(), None);
}

#[test]
fn moves_come_best_first_and_those_without_a_table_last() {
    let tables = Tablebase::open(sample()).unwrap();
    let moves = tables.probe_moves(&position("5k/6/6/6/6/6/6/5K w")).unwrap();
    assert!(moves.len() == 3 && moves[0].1 == Some(TableValue::Win(23)) && moves.is_sorted_by(|a, b| a.1 >= b.1));
    let moves = tables.probe_moves(&position("5k/6/Kn4/6/6/6/6/6 w")).unwrap();
    assert_eq!((moves[0].0.to_string(), moves[0].1, moves[1].1), ("a6b6".into(), Some(TableValue::Win(5)), None));
}

#[test]
fn any_damage_is_refused_by_name() {
    let (folder, good) = (TempDir::new().unwrap(), fs::read(sample().join("KvK.xtb")).unwrap());
    let flipped = |at: usize| (0..).zip(&good).map(|(index, byte)| byte ^ u8::from(index == at)).collect::<Vec<_>>();
    let cut = (0..good.len()).map(|len| good[..len].to_vec());
    for bytes in (0..good.len()).map(flipped).chain(cut).chain([[&good[..], &[0]].concat()]) {
        fs::write(folder.path().join("KvK.xtb"), bytes).unwrap();
        let tables = Tablebase::open(&folder).unwrap();
        assert!(tables.errors().is_empty());
        let error = tables.probe(&position("5k/6/6/6/6/6/6/5K w")).unwrap_err();
        assert!(error.path().ends_with("KvK.xtb") && error.to_string().contains("KvK.xtb: "), "{error}");
        assert_eq!(tables.errors().len(), 1);
    }
}

#[test]
fn a_folder_must_hold_tables_under_their_own_names() {
    let folder = TempDir::new().unwrap();
    let refusal = || Tablebase::open(&folder).err().unwrap().to_string();
    let copy = |name| fs::copy(sample().join("KvK.xtb"), folder.path().join(name)).unwrap();
    copy("notes.txt");
    copy("._KvK.xtb");
    assert!(refusal().contains("no endgame table"));
    copy("KVVK.XTB");
    let error = Tablebase::open(&folder).unwrap().probe(&position("5k/6/6/6/6/6/6/V4K w")).unwrap_err();
    assert!(error.to_string().contains("another material"), "{error}");
    copy("KvK (1).xtb");
    assert!(refusal().contains("KvK (1).xtb: a table is named after its material"));
}
