//! Tells Cargo that the program embeds the folder `web/page`.
//!
//! The compiler reports each file that it embeds, but cannot report a folder, so Cargo would not notice a new file.

fn main() {
    // Only the program has the page. Without any such line, Cargo would watch the whole package.
    let watched = if cfg!(feature = "cli") { "web/page" } else { "build.rs" };
    println!("cargo::rerun-if-changed={watched}");
}
