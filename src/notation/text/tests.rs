//! Files in every encoding are read right, or refused with the line and the cause.

use std::io::{self, Read};

use encoding_rs::{EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::*;

fn encode(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    let (bytes, _, is_lossy) = encoding.encode(text);
    assert!(!is_lossy, "{text}");
    bytes.into_owned()
}

fn marked_utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The error that ends the file.
fn refusal(bytes: &[u8]) -> String {
    Lines::new(bytes).last().unwrap().unwrap_err().to_string()
}

fn read(bytes: &[u8]) -> Vec<String> {
    Lines::new(bytes).map(|line| line.unwrap().text).collect()
}

#[test]
fn every_encoding_and_line_ending_gives_the_same_lines() {
    let text = "René\r\n\r“two”\nthree";
    let expected = ["René", "", "“two”", "three"];
    assert_eq!(read(b"Ren\xe9\r\n\r\x93two\x94\nthree\x1a"), expected);
    let marked = format!("\u{feff}{text}");
    assert_eq!([read(text.as_bytes()), read(marked.as_bytes())], [expected; 2]);
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16 = |text: &str| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        assert_eq!(read(&utf16(&marked)), expected);
        assert_eq!(read(&utf16("René\r\n\rthree")), ["René", "", "three"]);
    }
}

#[test]
fn short_latin1_lines_are_not_taken_for_another_encoding() {
    for name in [
        "Muñoz",
        "Müller, Jörg",
        "Åström",
        "Øystein",
        "João",
        "Þórður",
        "É",
        "Straße",
        "Hélène",
        "Anaïs",
        "Benoît",
        "Tromsø",
        "Niccolò à l'été",
        "½-½",
        "d×c5 ±",
    ] {
        for line in [name.to_owned(), format!("[White \"{name}\"]")] {
            assert_eq!(read(&encode(WINDOWS_1252, &line)), [line]);
        }
    }
}

#[test]
fn typeset_marks_in_windows_1252_are_read() {
    for line in [
        "1–0",
        "0—1",
        "1. d4 c5 1–0",
        "[Result \"0–1\"]",
        "[White “René”]",
        "{it’s “fine”}",
        "1… c5",
        "d2–d4 c7–c5",
        "2. d×c5† ±",
        "3. Kd8‡ 1–0",
        "½–½",
        "[Black \"Šimek, Žofie\"]",
        "[White \"O’Neill\"]",
        "{€5}",
        "[White “Anna”]",
        "{it’s Red’s move}",
        "{“good”}",
        "1. d4 {it’s Red’s move} c5 2. e4",
        "{don’t—can’t}",
        "[White \"Müller–Lüdenscheidt\"]",
        "[White \"Éva Répková\"]",
        "{très bien, déjà vu}",
        "1.\u{a0}d4\u{a0}c5",
        "[White „Jörg“]",
        "[Site «Besançon»]",
        "1. d4± c5",
        "1.d4 1…c5 ½-½",
        "d×c5",
        "±",
    ] {
        assert_eq!(read(&encode(WINDOWS_1252, line)), [line]);
    }
}

#[test]
fn utf16_survives_the_edges_of_buffers() {
    let line = "a𝄞é".repeat(20_000);
    assert!(read(&marked_utf16(&line)) == [line]);
}

#[test]
fn an_endless_line_is_one_error() {
    let errors: Vec<_> = Lines::new(io::repeat(b'x')).map(|line| line.unwrap_err().to_string()).collect();
    assert_eq!(errors, ["line 1 is over 16 MiB long"]);
}

#[test]
fn other_legacy_encodings_are_read() {
    for (encoding, name) in [
        (WINDOWS_1250, "Łukasz"),
        (WINDOWS_1250, "Dvořák"),
        (WINDOWS_1250, "Wałęsa"),
        (WINDOWS_1251, "Иванов, Сергей"),
        (GBK, "许银川"),
        (SHIFT_JIS, "羽生善治"),
        (EUC_KR, "김민수"),
    ] {
        let line = format!("[White \"{name}\"]");
        assert_eq!(read(&encode(encoding, &line)), [line]);
    }
}

#[test]
fn a_name_reads_the_same_however_often_it_occurs() {
    let text = "[White \"Hélène\"]\n[Black \"Hélène\"]\n".repeat(5000);
    assert!(read(&encode(WINDOWS_1252, &text)).iter().eq(text.lines()));
}

#[test]
fn later_lines_help_to_decide_the_encoding() {
    assert_eq!(read(&encode(WINDOWS_1250, "Čech\nDvořák\nJiří")), ["Čech", "Dvořák", "Jiří"]);
}

#[test]
fn the_first_accent_may_come_megabytes_in() {
    for (encoding, name) in [(UTF_8, "Łukasz"), (WINDOWS_1250, "Łukasz"), (WINDOWS_1252, "Müller")] {
        let text = "1. d4 c5 2. dxc5 Od6 1-0\n".repeat(100_000) + name;
        assert_eq!(read(&encode(encoding, &text)).last().unwrap(), name);
    }
}

#[test]
fn a_line_that_overturns_the_guess_is_refused() {
    let text = format!("José\n{}Łukasz Wałęsa", "1. d4 c5 *\n".repeat(10_000));
    assert!(refusal(&encode(WINDOWS_1250, &text)).starts_with("line 10002 is not in the expected encoding"));
}

#[test]
fn a_line_is_given_without_waiting_for_the_next() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("a pipe would block here");
        }
    }
    for encoding in [UTF_8, WINDOWS_1252] {
        let bytes = encode(encoding, "René\n");
        assert_eq!(Lines::new(bytes.as_slice().chain(Silent)).next().unwrap().unwrap().text, "René");
    }
}

#[test]
fn joined_files_may_each_have_a_mark() {
    assert_eq!(read("\u{feff}René\n\u{feff}Łukasz".as_bytes()), ["René", "Łukasz"]);
    assert_eq!(read(&[marked_utf16("René\n"), marked_utf16("Łukasz")].concat()), ["René", "Łukasz"]);
}

#[test]
fn mixed_encodings_and_a_torn_character_are_refused_by_line() {
    let joined_to_utf16 = [b"Ann\n".to_vec(), marked_utf16("Bob")].concat();
    for (bytes, line, encoding) in [
        (&b"\xef\xbb\xbfAnn\nM\xfcller\nM\xf6ller"[..], 2, "UTF-8"),
        (b"\xef\xbb\xbfM\xfcller", 1, "UTF-8"),
        (b"Ren\xc3\xa9\n\nRen\xe9", 3, "UTF-8"),
        (b"Ren\xe9\n\nRen\xc3\xa9", 3, "windows-1252"),
        (b"Ren\xc3\xa9\nRen\xc3", 2, "UTF-8"),
        (&joined_to_utf16, 2, "UTF-8"),
    ] {
        let expected = format!("line {line} is not in the expected encoding, {encoding}: save the whole file as UTF-8");
        assert_eq!(refusal(bytes), expected);
    }
}

#[test]
fn a_whole_file_is_decoded_as_its_lines_are() {
    for bytes in [encode(UTF_8, "\u{feff}René"), encode(WINDOWS_1252, "René"), marked_utf16("René")] {
        assert_eq!(decode(&bytes).unwrap(), "René");
    }
    assert!(decode(b"\xef\xbb\xbfRen\xe9").is_err());
}

#[test]
fn only_utf8_may_be_added_to() {
    assert!(require_utf8("\u{feff}René\n".as_bytes()).is_ok());
    assert!(require_utf8(marked_utf16("Ann").as_slice()).is_err());
    assert!(require_utf8(&b"Ann\nRen\xe9"[..]).unwrap_err().to_string().starts_with("line 2 "));
}
