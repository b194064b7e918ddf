//! The output of fastchess. Where pairs are counted, a game without its partner is in no figure.

use crossroads::results::{ResultCounts, Sample, Standing, Termination, rank};

use super::format::{End, Format, PairCounting, View, as_in_c, count_games, margin};
use crate::arena::clock::TimeControl;
use crate::arena::player::Player;
use crate::arena::referee::Wording;

const RULE: &str = "--------------------------------------------------\n";

pub const FORMAT: Format = Format {
    score: |_, _| String::new(),
    report,
    closing,
    wording: Wording::Stock,
    score_interval: 0,
    rating_interval: 10,
    pairs: PairCounting::InEncountersOfTwo,
    is_for_people: false,
    scores_last_game: false,
    warns_for_scripts: true,
};

fn report(view: &View) -> String {
    let body = if view.is_duel() { head_to_head(view) } else { table(view, true) };
    format!("{RULE}{body}{RULE}")
}

fn closing(view: &View, end: &End) -> String {
    let mut text = view.champion_line();
    if let Some(sprt) = view.tournament.sprt.filter(|_| end.is_whole)
        && let Some(verdict) = view.verdict()
    {
        let [elo0, elo1] = sprt.hypotheses();
        text += &format!("SPRT ([{elo0:.2}, {elo1:.2}]) completed - {verdict}\n");
    }
    let faults: String = view.progress.scores.players.iter().filter_map(faults).collect();
    if !faults.is_empty() {
        text += &format!("\n{faults}\n");
    }
    text + &last_lines(end)
}

/// One player's figures.
pub struct Figures {
    by_pairs: bool,
    /// The results that were played.
    counts: ResultCounts,
    /// Those of them that repeat no earlier ones.
    distinct: ResultCounts,
}

impl Figures {
    pub fn new(view: &View, player: usize) -> Self {
        let by_pairs = view.choices.by_pairs;
        let mut counts = view.played(player).total;
        if by_pairs {
            counts.games = counts.paired_games;
        }
        Self { by_pairs, counts, distinct: view.distinct(player) }
    }

    /// The games or the pairs, whichever are counted.
    fn sample<'a>(&self, counts: &'a ResultCounts) -> Sample<'a> {
        Sample(if self.by_pairs { &counts.pairs } else { &counts.games })
    }

    /// The percentage of games or pairs that were level.
    pub fn level(&self) -> f64 {
        let sample @ Sample(counts) = self.sample(&self.counts);
        100.0 * counts[counts.len() / 2] as f64 / sample.size() as f64
    }

    /// Elo and normalized Elo, each followed by its margin.
    pub fn ratings(&self) -> [String; 4] {
        let sample = self.sample(&self.distinct);
        let elo = sample.elo();
        let normalized = sample.normalized_elo();
        // Results that are all the same have no spread to divide by.
        let normalized_value = normalized.as_ref().map_or(elo.value * f64::INFINITY, |estimate| estimate.value);
        let normalized_margin = normalized.and_then(|estimate| estimate.margin).unwrap_or(f64::NAN);
        [elo.value, margin(&elo, sample), normalized_value, normalized_margin].map(|figure| as_in_c(figure, 2))
    }

    pub fn superiority(&self) -> String {
        let sample = self.sample(&self.distinct);
        // If all results are the same, it is 100% or 0% by the sign of the Elo, and NaN if that is zero.
        let certain = || (sample.elo().value * f64::INFINITY).clamp(0.0, 1.0);
        as_in_c(100.0 * sample.superiority().unwrap_or_else(certain), 2)
    }
}

fn head_to_head(view: &View) -> String {
    let mut text = format!("Results of {} vs {} ({}):\n", view.name(0), view.name(1), conditions(view));
    let figures = Figures::new(view, 0);
    let [elo, margin, normalized, normalized_margin] = figures.ratings();
    let counts = figures.counts;
    let [losses, draws, wins] = counts.games;
    let pairs @ [lost_both, lost_one, level, won_one, won_both] = counts.pairs;
    text += &format!("Elo: {elo} +/- {margin}, nElo: {normalized} +/- {normalized_margin}\n");
    text += &format!("LOS: {} %, DrawRatio: {} %", figures.superiority(), as_in_c(figures.level(), 2));
    if view.choices.by_pairs {
        text += &format!(", PairsRatio: {}", as_in_c((won_one + won_both) as f64 / (lost_one + lost_both) as f64, 2));
    }
    text += &format!("\nGames: {}, Wins: {wins}, Losses: {losses}, Draws: {draws}", counts.played());
    text += &format!(", Points: {:.1} ({} %)\n", counts.points(), as_in_c(100.0 * counts.score(), 2));
    if view.choices.by_pairs {
        // Each draw is in a pair of two draws, or in one that is won or lost by one game.
        let double_draws = (draws - lost_one - won_one) / 2;
        let ratio = as_in_c((level - double_draws) as f64 / double_draws as f64, 2);
        text += &format!("Ptnml(0-2): {pairs:?}, WL/DD Ratio: {ratio}\n");
    }
    if let Some((sprt, llr)) = view.test() {
        let [lower, upper] = sprt.bounds();
        let [elo0, elo1] = sprt.hypotheses();
        let share = 100.0 * llr / if llr < 0.0 { -lower } else { upper };
        text += &format!("LLR: {llr:.2} ({share:.1}%) ({lower:.2}, {upper:.2}) [{elo0:.2}, {elo1:.2}]\n");
    }
    text
}

/// `10+0.1, 1t - 2t, 16MB, book.epd`.
fn conditions(view: &View) -> String {
    let both = |describe: &dyn Fn(&Player) -> String| {
        let mut values: Vec<_> = view.tournament.players.iter().map(describe).collect();
        values.dedup();
        values.join(" - ")
    };
    let with_unit = |value: &Option<String>, unit| value.clone().map_or("NULL".into(), |value| value + unit);
    let threads = both(&|player| with_unit(&player.threads, "t"));
    let hash = both(&|player| with_unit(&player.hash, "MB"));
    let book = view.choices.book.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
    format!("{}, {threads}, {hash}{book}", both(&limit))
}

fn limit(Player { limits, .. }: &Player) -> String {
    match (limits.time, limits.depth) {
        (TimeControl::Unlimited, Some(depth)) => format!("{depth} plies"),
        (TimeControl::Unlimited, None) => format!("{} nodes", limits.nodes.unwrap_or_default()),
        (time, _) => time.to_string(),
    }
}

pub fn table(view: &View, has_pairs_column: bool) -> String {
    let players = &view.tournament.players;
    let width = players.iter().map(|player| player.name.chars().count()).fold(25, usize::max);
    let row = |rank: &str, name: &str, cells: &[String], pairs: &str| {
        let cells: String = cells.iter().map(|cell| format!(" {cell:>10}")).collect();
        let pairs = if has_pairs_column { format!(" {pairs:>20}") } else { String::new() };
        format!("{rank:>4} {name:<width$}{cells}{pairs}\n")
    };
    let titles = ["Elo", "+/-", "nElo", "+/-", "Games", "Score", "Draw"].map(String::from);
    let mut text = row("Rank", "Name", &titles, "Ptnml(0-2)");
    let ranking = rank(players.len(), |player| Figures::new(view, player).counts.score(), |player| player);
    for (rank, player) in (1u64..).zip(ranking) {
        let figures = Figures::new(view, player);
        let shares = [100.0 * figures.counts.score(), figures.level()].map(|share| as_in_c(share, 1) + "%");
        let cells = [&figures.ratings()[..], &[figures.counts.played().to_string()], &shares].concat();
        let pairs = if view.choices.by_pairs { format!("{:?}", figures.counts.pairs) } else { String::new() };
        text += &row(&rank.to_string(), view.name(player), &cells, &pairs);
    }
    text
}

fn faults(player: &Standing) -> Option<String> {
    let losses_by = |termination| count_games(player, |end| end.half_points == 0 && end.termination == termination);
    let timeouts = losses_by(Termination::Time);
    let crashes = losses_by(Termination::Crash) + losses_by(Termination::Stall);
    (timeouts + crashes > 0).then(|| format!("Player: {}\n  Timeouts: {timeouts}\n  Crashed: {crashes}\n", player.name))
}

pub fn last_lines(end: &End) -> String {
    let interruption = if end.is_whole { "" } else { "Tournament was interrupted.\n" };
    let seconds = end.elapsed.as_secs();
    let time = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    format!("{interruption}Finished match\nTotal Time: {time} (hours:minutes:seconds)\n\n")
}
