//! Tables of figures, laid out as plain text.

use comfy_table::{CellAlignment, Table, presets};

/// The spaces between two columns.
const COLUMN_GAP: u16 = 2;

/// Lays out rows in columns, without a final newline. The columns whose indices are in `text_columns` are aligned to
/// the left, and the others to the right.
pub fn table(rows: impl IntoIterator<Item = Vec<String>>, text_columns: &[usize]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        let alignment = if text_columns.contains(&index) { CellAlignment::Left } else { CellAlignment::Right };
        column.set_cell_alignment(alignment);
        column.set_padding((0, COLUMN_GAP));
    }
    table.trim_fmt()
}
