//! The reports of fastchess. Where pairs are counted, a game without its partner is in no figure.

use crossroads::results::{Estimate, ResultCounts, Sample, Standing, Standings, Termination};

use super::{Printer, fixed, with_margin};
use crate::arena::clock::TimeControl;
use crate::arena::like::Like;
use crate::arena::player::Player;

const RULE: &str = "--------------------------------------------------\n";

/// One player's figures.
struct Figures<'a> {
    games: [u64; 3],
    sample: Sample<'a>,
}

impl<'a> Figures<'a> {
    fn new(counts: &'a ResultCounts, by_pairs: bool) -> Self {
        if by_pairs {
            Self { games: counts.paired_games, sample: Sample(&counts.pairs) }
        } else {
            Self { games: counts.games, sample: Sample(&counts.games) }
        }
    }

    fn played(&self) -> u64 {
        self.games.iter().sum()
    }

    fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    fn percent(&self) -> f64 {
        100.0 * self.points() / self.played() as f64
    }

    /// The percentage of games or pairs that were level.
    fn level(&self) -> f64 {
        100.0 * self.sample.0[self.sample.0.len() / 2] as f64 / self.sample.size() as f64
    }

    /// Elo and normalized Elo, each with its margin.
    fn ratings(&self) -> [String; 4] {
        let [elo, margin] = with_margin(self.sample.elo(), self.sample);
        let normalized = self.sample.normalized_elo().map(|Estimate { value, margin }| (value, margin));
        // Results that are all the same have no spread to divide by.
        let (normalized, normalized_margin) = normalized.unwrap_or((elo * f64::INFINITY, None));
        [elo, margin, normalized, normalized_margin.unwrap_or(f64::NAN)].map(|figure| fixed(figure, 2))
    }

    fn superiority(&self) -> String {
        let certain = || (self.sample.elo().value * f64::INFINITY).clamp(0.0, 1.0);
        fixed(100.0 * self.sample.superiority().unwrap_or_else(certain), 2)
    }
}

pub fn report(printer: &Printer, standings: &Standings) -> String {
    let duel = standings.duel().filter(|_| printer.tournament.players.len() == 2);
    [RULE, &duel.map_or_else(|| table(printer, standings), |duel| head_to_head(printer, duel)), RULE].concat()
}

/// Its own `format=cutechess`, which has other digits and columns than Cute Chess.
pub fn report_as_cutechess(printer: &Printer, standings: &Standings) -> String {
    let Some([first, _]) = standings.duel().filter(|_| printer.tournament.players.len() == 2) else {
        return table(printer, standings);
    };
    let figures = Figures::new(&first.total, false);
    let ([elo, margin, ..], superiority, level) = (figures.ratings(), figures.superiority(), figures.level());
    let mut text = format!("Elo difference: {elo} +/- {margin}, LOS: {superiority} %, DrawRatio: {level:.2} %\n");
    if let Some(sprt) = printer.tournament.sprt {
        let (llr, [lower, upper]) = (sprt.llr(&first.total), sprt.bounds());
        let decision = sprt.decision(llr).map(|hypothesis| format!(" - {hypothesis} was accepted")).unwrap_or_default();
        let share = 100.0 * llr / if llr < 0.0 { lower } else { upper };
        text += &format!("SPRT: llr {llr:.2} ({share:.1}%), lbound {lower:.2}, ubound {upper:.2}{decision}\n");
    }
    text
}

fn head_to_head(printer: &Printer, [first, second]: [&Standing; 2]) -> String {
    let both = |describe: &dyn Fn(&Player) -> String| {
        let mut values: Vec<_> = printer.tournament.players.iter().map(describe).collect();
        values.dedup();
        values.join(" - ")
    };
    let resource = |index: usize, unit| {
        both(&|player| player.resources[index].clone().map_or("NULL".into(), |value| value + unit))
    };
    let book = printer.settings.book.as_ref().and_then(|book| Some(book.path.file_name()?.to_string_lossy().into()));
    let conditions: Vec<_> = [both(&limit), resource(0, "t"), resource(1, "MB")].into_iter().chain(book).collect();
    let mut text = format!("Results of {} vs {} ({}):\n", first.name, second.name, conditions.join(", "));

    let figures = Figures::new(&first.total, printer.by_pairs);
    let ([elo, margin, normalized, normalized_margin], [losses, draws, wins]) = (figures.ratings(), figures.games);
    text += &format!("Elo: {elo} +/- {margin}, nElo: {normalized} +/- {normalized_margin}\n");
    text += &format!("LOS: {} %, DrawRatio: {} %", figures.superiority(), fixed(figures.level(), 2));
    let pairs = first.total.pairs;
    if printer.by_pairs {
        text += &format!(", PairsRatio: {}", fixed((pairs[3] + pairs[4]) as f64 / (pairs[0] + pairs[1]) as f64, 2));
    }
    let (games, points, percent) = (figures.played(), figures.points(), fixed(figures.percent(), 2));
    text += &format!(
        "\nGames: {games}, Wins: {wins}, Losses: {losses}, Draws: {draws}, Points: {points:.1} ({percent} %)\n"
    );
    if printer.by_pairs {
        let double_draws = (draws - pairs[1] - pairs[3]) / 2;
        let ratio = fixed((pairs[2] - double_draws) as f64 / double_draws as f64, 2);
        text += &format!("Ptnml(0-2): {pairs:?}, WL/DD Ratio: {ratio}\n");
    }
    if let Some(sprt) = printer.tournament.sprt {
        let (llr, [lower, upper], [elo0, elo1]) = (sprt.llr(&first.total), sprt.bounds(), sprt.hypotheses());
        let share = 100.0 * llr / if llr < 0.0 { -lower } else { upper };
        text += &format!("LLR: {llr:.2} ({share:.1}%) ({lower:.2}, {upper:.2}) [{elo0:.2}, {elo1:.2}]\n");
    }
    text
}

fn limit(player: &Player) -> String {
    match (player.time, player.depth) {
        (TimeControl::Unlimited, Some(depth)) => format!("{depth} plies"),
        (TimeControl::Unlimited, None) => format!("{} nodes", player.nodes.unwrap_or_default()),
        (time, _) => time.to_string(),
    }
}

fn table(printer: &Printer, standings: &Standings) -> String {
    let figures =
        |player| (printer.name(player), Figures::new(&printer.standing(standings, player).total, printer.by_pairs));
    let mut ranking: Vec<_> = (0..printer.tournament.players.len()).map(figures).collect();
    ranking.sort_by(|(_, a), (_, b)| b.percent().max(-1.0).total_cmp(&a.percent().max(-1.0)));
    let width = ranking.iter().map(|(name, _)| name.chars().count()).fold(25, usize::max);
    let row = |rank: &str, name: &str, cells: &[String], pairs: &str| {
        let cells: String = cells.iter().map(|cell| format!(" {cell:>10}")).collect();
        let pairs = if printer.settings.style() == Like::Fastchess { format!(" {pairs:>20}") } else { String::new() };
        format!("{rank:>4} {name:<width$}{cells}{pairs}\n")
    };
    let titles = ["Elo", "+/-", "nElo", "+/-", "Games", "Score", "Draw"].map(String::from);
    let mut text = row("Rank", "Name", &titles, "Ptnml(0-2)");
    for (rank, (name, figures)) in (1..).zip(ranking) {
        let shares = [figures.percent(), figures.level()].map(|share| fixed(share, 1) + "%");
        let cells = [&figures.ratings()[..], &[figures.played().to_string()], &shares].concat();
        let pairs = if printer.by_pairs { format!("{:?}", figures.sample.0) } else { String::new() };
        text += &row(&u64::to_string(&rank), name, &cells, &pairs);
    }
    text
}

fn faults(player: &Standing) -> Option<String> {
    let lost = |way| {
        player
            .endings
            .iter()
            .filter(|(ending, _)| ending.half_points == 0 && ending.termination == way)
            .map(|(_, games)| games)
            .sum::<u64>()
    };
    let (timeouts, crashes) = (lost(Termination::Time), lost(Termination::Crash) + lost(Termination::Stall));
    (timeouts + crashes > 0).then(|| format!("Player: {}\n  Timeouts: {timeouts}\n  Crashed: {crashes}\n", player.name))
}

pub fn closing(printer: &Printer, standings: &Standings, is_whole: bool) -> String {
    let decision = printer.tournament.sprt.zip(standings.duel()).and_then(|(sprt, [first, _])| {
        let ([elo0, elo1], hypothesis) = (sprt.hypotheses(), sprt.decision(sprt.llr(&first.total))?);
        Some(format!("SPRT ([{elo0:.2}, {elo1:.2}]) completed - {hypothesis} was accepted\n"))
    });
    let is_own = printer.settings.style() == Like::Fastchess;
    let decision = decision.map(|line| if is_own { line } else { "Tournament finished\n".into() }).filter(|_| is_whole);
    let mut outcome = decision.unwrap_or_default();
    let faults: String = standings.players.iter().filter(|_| is_own).filter_map(faults).collect();
    outcome.extend((!faults.is_empty()).then(|| format!("\n{faults}\n")));
    outcome.extend((!is_whole).then_some("Tournament was interrupted.\n"));
    let seconds = printer.start.elapsed().as_secs();
    let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
    format!("{outcome}Finished match\nTotal Time: {hours:02}:{minutes:02}:{seconds:02} (hours:minutes:seconds)\n\n")
}
