//! The standings as text.

use std::fmt;

use crossroads::notation::text::excerpt;
use crossroads::results::{ResultCounts, Sprt, Standing, Standings};

use crate::terminal::table;

/// A cross table for more players than this fits no screen.
const MAX_COLUMNS: usize = 24;

/// The whole report.
pub fn summary(standings: &Standings, sprt: Option<Sprt>) -> impl fmt::Display {
    Summary { standings, sprt }
}

/// A few words on how a match of two stands.
pub fn headline(standings: &Standings) -> Option<String> {
    let [Standing { total, .. }, _] = standings.duel()?;
    let [losses, draws, wins] = total.games;
    Some(format!("+{wins} -{losses} ={draws}, Elo {}", total.sample().elo()))
}

struct Summary<'a> {
    standings: &'a Standings,
    sprt: Option<Sprt>,
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.standings.games() == 0 {
            return writeln!(f, "No game has finished.");
        }
        if let Some(players) = self.standings.duel() {
            self.duel(f, players)?;
        }
        self.cross_table(f)?;
        self.endings(f)?;
        if self.standings.copies > 0 {
            writeln!(f, "Copies left out: {}, which repeat earlier games move for move", self.standings.copies)?;
        }
        Ok(())
    }
}

impl Summary<'_> {
    fn duel(&self, f: &mut fmt::Formatter<'_>, [first, second]: [&Standing; 2]) -> fmt::Result {
        let counts = &first.total;
        let sample = counts.sample();
        let [losses, draws, wins] = counts.games;
        let score = format!("{wins} - {losses} - {draws}  [{:.3}] {}", counts.score(), counts.played());
        writeln!(f, "Score of {} vs {}: {score}", first.name, second.name)?;
        let normalized = sample.normalized_elo().map_or("n/a".into(), |elo| elo.to_string());
        let superiority = sample.superiority().map_or("n/a".into(), |los| format!("{:.2} %", 100.0 * los));
        writeln!(f, "Elo: {}, nElo: {normalized}, LOS: {superiority}", sample.elo())?;
        match counts.unpaired_games() {
            _ if !counts.is_paired() => writeln!(f, "The games are not in pairs, so each counts alone.")?,
            0 => writeln!(f, "Ptnml(0-2): {:?}", counts.pairs)?,
            single => writeln!(f, "Ptnml(0-2): {:?}, leaving out {single} without a partner", counts.pairs)?,
        }
        if let Some(sprt) = self.sprt {
            let (llr, [lower, upper]) = (sprt.llr(counts), sprt.bounds());
            let state =
                sprt.decision(llr).map_or("undecided".into(), |hypothesis| format!("{hypothesis} was accepted"));
            writeln!(f, "SPRT {sprt}: LLR {llr:.2} ({lower:.2}, {upper:.2}), {state}")?;
        }
        writeln!(f)
    }

    /// Each player's Elo is against the opponents that it met, and each cell has its points against one of them.
    fn cross_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranking = self.standings.ranking();
        let columns = if ranking.len() <= MAX_COLUMNS { &ranking[..] } else { &[] };

        let titles = ["Rank", "Name", "Elo", "Games", "Score", "Forfeits"].map(String::from);
        let mut rows = vec![titles.into_iter().chain((1..=columns.len()).map(|rank| rank.to_string())).collect()];
        for (rank, &player) in (1u64..).zip(&ranking) {
            let Standing { name, total, against, forfeits, .. } = &self.standings.players[player];
            let (elo, score) = (total.sample().elo().to_string(), format!("{:.1}%", 100.0 * total.score()));
            let figures =
                [rank.to_string(), excerpt(name), elo, total.played().to_string(), score, forfeits.to_string()];
            let cell = |counts: &ResultCounts| format!("{}/{}", counts.points(), counts.played());
            let cells = columns.iter().map(|index| against.get(index).map_or("-".into(), cell));
            rows.push(figures.into_iter().chain(cells).collect::<Vec<_>>());
        }
        writeln!(f, "{}", table(rows, &[1]))
    }

    fn endings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts: Vec<_> = self.standings.endings().iter().map(|(name, count)| format!("{name} {count}")).collect();
        let [red, draws, white] = self.standings.white.games;
        writeln!(f, "\nEndings: {}\nWins: White {white}, Red {red}, drawn {draws}", counts.join(", "))
    }
}
