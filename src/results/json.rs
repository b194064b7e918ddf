//! The report as JSON. A figure that the games cannot give, or that is infinite, is `null`.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::counts::ResultCounts;
use super::report::Report;
use super::sample::Estimate;
use super::sprt::Sprt;
use super::standings::{Standing, Standings};

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object(self).serialize(serializer)
    }
}

fn object(report: &Report) -> Value {
    let standings = &report.standings;
    let players: Vec<_> = (1..).zip(standings.ranking()).map(|(rank, index)| player(standings, index, rank)).collect();
    let endings: Map<_, _> = standings.endings().into_iter().map(|(name, count)| (name, count.into())).collect();
    let [red_wins, draws, white_wins] = standings.white.games;
    let sprt = report.test().zip(standings.duel()).map(|(test, [first, _])| sprt(test, &first.total));
    json!({
        "games": standings.games(),
        "duel": standings.duel().map(duel),
        "sprt": sprt,
        "players": players,
        "endings": endings,
        "white_wins": white_wins,
        "red_wins": red_wins,
        "draws": draws,
        "runs": report.runs(),
        "sprts_differ": report.named_tests_differ(),
        "left_out": { "bad": report.bad, "unfinished": report.unfinished, "copies": standings.copies },
    })
}

/// A row of the cross table.
fn player(standings: &Standings, index: usize, rank: u64) -> Value {
    let Standing { name, total, against, forfeits, .. } = &standings.players[index];
    let mut opponents = Map::new();
    for (&opponent, counts) in against {
        opponents.insert(standings.players[opponent].name.clone(), results(counts));
    }
    let mut object = results(total);
    object["rank"] = rank.into();
    object["name"] = json!(name);
    object["forfeits"] = json!(forfeits);
    object["against"] = opponents.into();
    object
}

/// A match of two, from the side of the first.
fn duel([first, second]: [&Standing; 2]) -> Value {
    let counts = &first.total;
    let sample = counts.sample();
    let normalized = sample.normalized_elo();
    let mut object = results(counts);
    object["first"] = json!(first.name);
    object["second"] = json!(second.name);
    object["nelo"] = json!(normalized.as_ref().map(|elo| elo.value));
    object["nelo_margin"] = json!(normalized.and_then(|elo| elo.margin));
    object["los"] = json!(sample.superiority());
    object["pentanomial"] = json!(counts.is_paired().then_some(counts.pairs));
    object["unpaired_games"] = counts.unpaired_games().into();
    object
}

fn results(counts: &ResultCounts) -> Value {
    let [losses, draws, wins] = counts.games;
    let Estimate { value, margin } = counts.sample().elo();
    json!({
        "games": counts.played(),
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "points": counts.points(),
        "score": counts.score(),
        "elo": value,
        "elo_margin": margin,
    })
}

fn sprt(test: Sprt, counts: &ResultCounts) -> Value {
    let [elo0, elo1] = test.hypotheses();
    let [alpha, beta] = test.error_rates();
    let [lower_bound, upper_bound] = test.bounds();
    let llr = test.llr(counts);
    json!({
        "elo0": elo0,
        "elo1": elo1,
        "alpha": alpha,
        "beta": beta,
        "model": test.model(),
        "by_pairs": test.counts_pairs() && counts.is_paired(),
        "llr": llr,
        "lower_bound": lower_bound,
        "upper_bound": upper_bound,
        "accepted": test.decision(llr),
    })
}
