//! Solving endings through the library, in memory.

use std::fs;

use crossroads::platform::Pool;
use crossroads::tablebase::{Material, SolverError, UnpackedTables, solve, verify, with_dependencies};

use super::sample;

fn material(name: &str) -> Material {
    name.parse().unwrap()
}

#[test]
fn the_bare_kings_are_solved_to_the_bytes_of_the_sample() {
    let table = solve(material("KvK"), &UnpackedTables::default(), &Pool::default(), |_| {}).unwrap();
    assert_eq!(table.as_bytes(), fs::read(sample().join("KvK.xtb")).unwrap());
}

#[test]
fn a_table_is_right_and_the_same_with_and_without_threads() {
    let threads = Pool::new(3).unwrap();
    let mut tables = UnpackedTables::default();
    for material in with_dependencies([material("KvKP")]) {
        let alone = solve(material, &tables, &Pool::default(), |_| {}).unwrap();
        let shared = solve(material, &tables, &threads, |_| {}).unwrap();
        assert!(alone.as_bytes() == shared.as_bytes(), "{material}");
        tables.insert(&alone);
        verify(material, &tables, &threads).unwrap();
    }
}

#[test]
fn a_missing_successor_is_an_error() {
    let result = solve(material("KVvK"), &UnpackedTables::default(), &Pool::default(), |_| {});
    assert!(matches!(result, Err(SolverError::Missing(missing)) if missing == material("KvK")));
}
