//! Fits the model of winning chances to the results of self-play.

use std::collections::BTreeMap;

use super::sample::Sample;
use crate::eval::Value;
use crate::eval::wdl::Model;

/// Past this a value is a proof or as good as one, and says nothing of the model.
const DECIDED: Value = 2000;

/// For each value, the positions that were lost, drawn and won.
#[derive(Default)]
pub struct Results(BTreeMap<Value, [u64; 3]>);

impl Results {
    pub fn add(&mut self, samples: &[Sample]) {
        for sample in samples.iter().filter(|sample| Value::from(sample.score()).abs() < DECIDED) {
            self.0.entry(sample.score().into()).or_default()[(2.0 * sample.result()) as usize] += 1;
        }
    }

    pub fn positions(&self) -> u64 {
        self.0.values().flatten().sum()
    }

    /// The model under which these results are likeliest. The likelihood has one peak, so climbing finds it.
    pub fn fit(&self) -> Model {
        let mut best = (self.log_likelihood(Model::SHIPPED), Model::SHIPPED);
        loop {
            let Model { even_chance, spread } = best.1;
            let near = (0..9).map(|way| Model { even_chance: even_chance + way / 3 - 1, spread: spread + way % 3 - 1 });
            let allowed = near.filter(|model| model.even_chance > 0 && (1..DECIDED).contains(&model.spread));
            let better = allowed.map(|model| (self.log_likelihood(model), model)).filter(|near| near.0 > best.0);
            match better.max_by(|one, other| one.0.total_cmp(&other.0)) {
                Some(better) => best = better,
                None => return best.1,
            }
        }
    }

    fn log_likelihood(&self, model: Model) -> f64 {
        let of_value = |(&value, counts): (&Value, &[u64; 3])| {
            let (loss, win) = (model.win_chance(-value), model.win_chance(value));
            let chances = [loss, 1.0 - win - loss, win].map(|chance| chance.max(1e-12));
            chances.iter().zip(counts).map(|(chance, &count)| count as f64 * chance.ln()).sum::<f64>()
        };
        self.0.iter().map(of_value).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_model_that_made_the_results_is_found() {
        let model = Model { even_chance: 55, spread: 210 };
        let counts = |value: Value| {
            let (loss, win) = (model.win_chance(-value), model.win_chance(value));
            (value, [loss, 1.0 - win - loss, win].map(|chance| (1e6 * chance) as u64))
        };
        assert_eq!(Results((-900..900).step_by(20).map(counts).collect()).fit(), model);
    }
}
