//! Looking positions up in a folder of tables, and refusing files that are damaged or misnamed.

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
    let values: Vec<_> = moves.iter().map(|&(_, value)| value).collect();
    assert_eq!(values.len(), 3);
    assert_eq!(values[0], Some(TableValue::Win(23)));
    assert!(values.is_sorted_by(|a, b| a >= b));

    // Only the capture of the knight leads to a table that the folder has.
    let moves = tables.probe_moves(&position("5k/6/Kn4/6/6/6/6/6 w")).unwrap();
    let (best, best_value) = moves[0];
    let (_, second_value) = moves[1];
    assert_eq!(best.to_string(), "a6b6");
    assert_eq!(best_value, Some(TableValue::Win(5)));
    assert_eq!(second_value, None);
}

/// The file with a bit flipped in each byte in turn, cut off at each length, and with a byte too many.
fn damaged_copies(good: &[u8]) -> Vec<Vec<u8>> {
    let mut copies = vec![[good, &[0]].concat()];
    for index in 0..good.len() {
        let mut flipped = good.to_vec();
        flipped[index] ^= 1;
        copies.push(flipped);
        copies.push(good[..index].to_vec());
    }
    copies
}

#[test]
fn any_damage_is_refused_by_name() {
    let folder = TempDir::new().unwrap();
    let good = fs::read(sample().join("KvK.xtb")).unwrap();
    for bytes in damaged_copies(&good) {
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
