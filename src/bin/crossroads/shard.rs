//! The value of `--shard`, which splits a job among processes, as under GNU parallel or in a Slurm array.

use std::fmt;
use std::str::FromStr;

/// Share `I` of `N`, written `I/N` and counted from one. The default is the whole job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// Whether the job's item at `index`, counted from zero, falls to this share. Items are dealt out in turn.
    pub fn owns(self, index: u64) -> bool {
        index % self.count == self.number - 1
    }

    /// How many of the job's first `items` items fall to this share.
    pub fn share_of(self, items: u64) -> u64 {
        items.saturating_sub(self.number - 1).div_ceil(self.count)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseShardError {
    #[error("a shard is written I/N, as in 2/8")]
    Form,
    #[error("there must be at least one shard")]
    NoShards,
    #[error("shards are numbered from 1 to {0}")]
    Range(u64),
}

impl FromStr for Shard {
    type Err = ParseShardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, count) = text.split_once('/').ok_or(ParseShardError::Form)?;
        let number: u64 = number.trim().parse().map_err(|_| ParseShardError::Form)?;
        let count: u64 = count.trim().parse().map_err(|_| ParseShardError::Form)?;
        if count == 0 {
            return Err(ParseShardError::NoShards);
        }
        if !(1..=count).contains(&number) {
            return Err(ParseShardError::Range(count));
        }
        Ok(Self { number, count })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_has_exactly_one_owner() {
        let shards = ["1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap());
        for index in 0..20 {
            let owners = shards.iter().filter(|shard| shard.owns(index));
            assert_eq!(owners.count(), 1, "item {index}");
        }
        assert_eq!(shards.map(|shard| shard.share_of(7)), [3, 2, 2]);
    }

    #[test]
    fn bad_shards_name_their_fault() {
        use ParseShardError::*;
        for (text, error) in [("3", Form), ("-1/2", Form), ("1/0", NoShards), ("0/4", Range(4)), ("5/4", Range(4))] {
            assert_eq!(text.parse::<Shard>(), Err(error));
        }
    }
}
