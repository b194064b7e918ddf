//! White's chances through the game, as SVG.

use std::fmt;

use crate::review::Review;
use crate::rules::Color;

/// One unit is a ply across and a thousandth of the chances down. The style sheet stretches it to fit.
pub struct Graph<'a>(pub &'a Review);

impl fmt::Display for Graph<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Review { findings, annotations } = self.0;
        let width = annotations.len().max(1);
        let heights = || findings.iter().map(|finding| finding.evaluation.chances(Color::Black));
        write!(f, r#"<svg class="graph" viewBox="0 0 {width} 1000" preserveAspectRatio="none" role="img" "#)?;
        write!(f, r#"aria-label="White's winning chances, move by move"><path class="area" d="M0,1000"#)?;
        heights().enumerate().try_for_each(|(ply, y)| write!(f, " {ply},{y}"))?;
        write!(f, r#" H{width} V1000"/><path class="even" d="M0,500 H{width}"/><path class="cursor"/>"#)?;
        for ((ply, y), annotation) in heights().enumerate().skip(1).zip(annotations) {
            if let Some(annotation) = annotation {
                // A line of no length is a dot that stays round however the graph is stretched.
                write!(
                    f,
                    r#"<path class="rim" d="M{ply},{y} h0"/><path class="dot {}" d="M{ply},{y} h0"/>"#,
                    annotation.mark
                )?;
            }
        }
        f.write_str("</svg>")
    }
}
