//! The `config.json` that fastchess itself saves: its settings as a command line, and its totals as games.

use anyhow::{Context, Result, ensure};
use crossroads::rules::{Color, GameResult};
use serde_json::Value;

use crate::commands::r#match::json::{list, text};
use crate::commands::r#match::words::spell;

/// As many as our own state has room for.
const MAX_GAMES: u64 = 5_000_000;

/// Each flag, the field that turns it on if it has one, and a template for its words.
///
/// In a template, `KEY:FIELD` becomes `KEY=VALUE`, and `:FIELD` the value alone. In `FIELD|a|b` the field holds a number:
/// 0 for `a`, and 1 for `b`. A word whose value is empty is left out.
const FLAGS: [(&str, &str, &str); 30] = [
    ("variant", "", ":variant|standard|fischerandom"),
    ("tournament", "", ":type|roundrobin|gauntlet"),
    ("seeds", "", ":gauntlet_seeds"),
    ("games", "", ":games"),
    ("rounds", "", ":rounds"),
    ("noswap", "noswap", ""),
    ("reverse", "reverse", ""),
    ("srand", "", ":seed"),
    (
        "openings",
        "opening/file",
        "file:opening/file order:opening/order|random|sequential start:opening/start plies:opening/plies",
    ),
    ("resign", "resign/enabled", "movecount:resign/move_count score:resign/score twosided:resign/twosided"),
    ("draw", "draw/enabled", "movenumber:draw/move_number movecount:draw/move_count score:draw/score"),
    ("maxmoves", "maxmoves/enabled", ":maxmoves/move_count"),
    ("tb", "tb_adjudication/enabled", ""),
    ("sprt", "sprt/enabled", "elo0:sprt/elo0 elo1:sprt/elo1 alpha:sprt/alpha beta:sprt/beta model:sprt/model"),
    ("event", "pgn/event_name", ":pgn/event_name"),
    ("site", "pgn/site", ":pgn/site"),
    (
        "pgnout",
        "pgn/file",
        "file:pgn/file notation:pgn/notation|san|lan|uci append:pgn/append_file min:pgn/min nodes:pgn/track_nodes \
         seldepth:pgn/track_seldepth nps:pgn/track_nps hashfull:pgn/track_hashfull tbhits:pgn/track_tbhits \
         timeleft:pgn/track_timeleft latency:pgn/track_latency pv:pgn/track_pv match_line:pgn/additional_lines_rgx",
    ),
    ("crc32", "pgn/crc", "pgn:pgn/crc"),
    ("epdout", "epd/file", "file:epd/file append:epd/append_file"),
    (
        "log",
        "log/file",
        "file:log/file level:log/level|trace|trace|info|warn|err|fatal append:log/append_file compress:log/compress \
         realtime:log/realtime engine:log/engine_coms",
    ),
    ("output", "", "format:output|fastchess|cutechess"),
    ("report", "", "penta:report_penta"),
    ("ratinginterval", "", ":ratinginterval"),
    ("scoreinterval", "", ":scoreinterval"),
    ("autosaveinterval", "", ":autosaveinterval"),
    ("concurrency", "", ":concurrency"),
    ("wait", "", ":wait"),
    ("recover", "recover", ""),
    ("use-affinity", "affinity", ""),
    ("check-mate-pvs", "check_mate_pvs", ""),
];

pub fn is_state(json: &Value) -> bool {
    json["engines"].is_array() && json["maxmoves"].is_object() && json.get("stats").is_some()
}

pub fn arguments(json: &Value) -> Vec<String> {
    let mut arguments = vec!["-like=fastchess".into()];
    for (flag, switch, template) in FLAGS {
        let is_on = |field: &Value| field == true || field.as_str().is_some_and(|text| !text.is_empty());
        let words = words(json, template);
        let is_given = if switch.is_empty() { !words.is_empty() } else { is_on(field(json, switch)) };
        if is_given {
            arguments.extend(spell(flag, &words));
        }
    }
    arguments.extend((json["show_latency"] == true).then(|| "-show-latency".into()));
    arguments.extend(list(&json["engines"]).iter().flat_map(engine));
    arguments
}

fn engine(json: &Value) -> Vec<String> {
    let mut arguments = vec!["-engine".into()];
    arguments.extend(words(json, "name:name cmd:cmd dir:dir args:args timemargin:limit/tc/timemargin"));
    let number = |name| field(&json["limit"], name).as_u64().unwrap_or(0);
    let [time, increment, per_move] =
        ["tc/time", "tc/increment", "tc/fixed_time"].map(|name| number(name) as f64 / 1000.0);
    let settings = [
        (time + increment > 0.0, format!("tc={}/{time}+{increment}", number("tc/moves"))),
        (per_move > 0.0, format!("st={per_move}")),
        (number("nodes") > 0, format!("nodes={}", number("nodes"))),
        (number("plies") > 0, format!("depth={}", number("plies"))),
        (json["restart"] == true, "restart=on".into()),
    ];
    arguments.extend(settings.into_iter().filter_map(|(is_set, word)| is_set.then_some(word)));
    arguments.extend(
        list(&json["options"]).iter().map(|option| format!("option.{}={}", text(&option[0]), text(&option[1]))),
    );
    arguments
}

/// Results that add up to the saved totals, one for each game from the first on. Like fastchess, this keeps those of
/// two engines only.
pub fn results(json: &Value) -> Result<Vec<GameResult>> {
    let [first, second] = list(&json["engines"]) else { return Ok(Vec::new()) };
    let stats = &json["stats"][format!("{} vs {}", text(&first["name"]), text(&second["name"]))];
    let count = |name| {
        stats[name]
            .as_u64()
            .filter(|&count| count <= MAX_GAMES)
            .with_context(|| format!("its {name} are no count of games"))
    };
    let mut left = [count("losses")?, count("draws")?, count("wins")?];
    ensure!(left.iter().sum::<u64>() <= MAX_GAMES, "it has over {MAX_GAMES} games");
    let swaps = json["noswap"] != true;
    // The first engine's half points.
    let mut points = Vec::new();
    let pairs = [
        ("penta_LL", [0, 0]),
        ("penta_LD", [0, 1]),
        ("penta_DD", [1, 1]),
        ("penta_WL", [2, 0]),
        ("penta_WD", [2, 1]),
        ("penta_WW", [2, 2]),
    ];
    for (name, pair) in pairs {
        for game in std::iter::repeat_n(pair, count(name)? as usize).flatten() {
            left[game] = left[game].checked_sub(1).context("its pairs hold more games than it has")?;
            points.push(game);
        }
    }
    points.extend((0..3).flat_map(|game| std::iter::repeat_n(game, left[game] as usize)));
    let results = points.into_iter().enumerate().map(|(index, points)| {
        let is_swapped = swaps && index % 2 == 1;
        let is_reversed = json["reverse"] == true;
        let color = if is_swapped == is_reversed { Color::White } else { Color::Black };
        match points {
            0 => GameResult::Win(!color),
            1 => GameResult::Draw,
            _ => GameResult::Win(color),
        }
    });
    Ok(results.collect())
}

fn words(json: &Value, template: &str) -> Vec<String> {
    let mut words = Vec::new();
    for (key, source) in template.split_whitespace().filter_map(|word| word.split_once(':')) {
        let mut names = source.split('|');
        let value = field(json, names.next().unwrap_or_default());
        let name = value.as_u64().and_then(|number| names.nth(number as usize));
        let values = name.map_or_else(|| list(value).iter().map(text).collect(), |name| vec![name.into()]);
        // To fastchess, -1 plies are all of them.
        let values = values.into_iter().filter(|value| !value.is_empty() && (key, value.as_str()) != ("plies", "-1"));
        words.extend(values.map(|value| if key.is_empty() { value } else { format!("{key}={value}") }));
    }
    words
}

fn field<'a>(json: &'a Value, path: &str) -> &'a Value {
    path.split('/').fold(json, |json, name| &json[name])
}
