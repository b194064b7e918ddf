use crate::search::Limits;

/// A search that a host asks for.
#[derive(Clone, Default)]
pub struct Request {
    pub limits: Limits,
    /// The answer is held until `stop`.
    pub infinite: bool,
    /// The answer is held until `stop` or `ponderhit`.
    pub ponder: bool,
}
