//! Whole numbers as arguments. PyO3's own conversions raise `OverflowError` for one that does not fit, but ours is a
//! `ValueError` that names the argument.

use std::fmt::Display;
use std::ops::RangeInclusive;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;

use crate::errors::value_error;

/// A Python integer of any size, which has yet to be checked.
#[derive(Clone, Copy)]
pub struct Integer {
    /// The value, or `None` if it does not fit in 64 bits.
    value: Option<i64>,
}

impl Integer {
    /// The value, if it is in `range`. The error calls the argument `name`.
    pub fn within<T>(self, name: &str, range: RangeInclusive<T>) -> PyResult<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let value = self.value.and_then(|value| T::try_from(value).ok());
        match value {
            Some(value) if range.contains(&value) => Ok(value),
            _ => Err(value_error(format!("{name} must be from {} to {}", range.start(), range.end()))),
        }
    }
}

impl From<i64> for Integer {
    fn from(value: i64) -> Self {
        Self { value: Some(value) }
    }
}

impl FromPyObject<'_, '_> for Integer {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match object.extract::<i64>() {
            Ok(value) => Ok(value.into()),
            Err(error) if error.is_instance_of::<PyOverflowError>(object.py()) => Ok(Self { value: None }),
            Err(error) => Err(error),
        }
    }
}
