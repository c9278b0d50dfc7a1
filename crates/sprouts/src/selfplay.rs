//! `sprouts selfplay`.

use std::time::{Duration, Instant};

use sprouts_game::{Level, Selfplay};
use sprouts_rules::{Rules, Variations};

use sprouts_shell::{Asked, Failure};

use crate::terminal::{print, print_json, tell};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  sprouts selfplay --spots 5 --seats medium,easy --games 10 --no-draw\n  \
    sprouts selfplay --from '0*2.AB|0*3.AB' --seats perfect,hard --json"
)]
pub(crate) struct Args {
    /// Starting spots, from 1 to 100
    #[arg(long, value_name = "N", required_unless_present = "from")]
    spots: Option<usize>,
    /// Begin from this position string instead
    #[arg(long, value_name = "POSITION", conflicts_with = "spots")]
    from: Option<String>,
    /// Whoever draws the last line loses
    #[arg(long)]
    misere: bool,
    /// Players, from 2 to 6 [default: one for each of --seats, or 2]
    #[arg(long, value_name = "P")]
    players: Option<usize>,
    /// Lines may cross
    #[arg(long)]
    crossing: bool,
    /// Brussels Sprouts: the spots are crosses, and each move puts a bar across its line
    #[arg(long)]
    brussels: bool,
    /// Line ends that every spot takes: 3 or 4 [default: 3]
    #[arg(long, value_name = "L")]
    lines: Option<u8>,
    /// Line ends that a starting spot takes: 3 or 4 [default: as --lines]
    #[arg(long, value_name = "L")]
    start_lines: Option<u8>,
    /// Call the game a draw after this many moves [default: 8 a spot with --lines 4, else none]
    #[arg(long, value_name = "M")]
    move_limit: Option<usize>,
    /// Who plays, in order: beginner, random, easy, medium, hard or perfect [default: all random]
    #[arg(long, value_name = "LEVEL,LEVEL,…", value_delimiter = ',')]
    seats: Vec<Level>,
    /// How many games to play
    #[arg(long, value_name = "G", default_value_t = 1)]
    games: u32,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Leave out the pictures
    #[arg(long)]
    no_draw: bool,
    /// Print each game as one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let lines = args.lines.unwrap_or(if args.brussels { 4 } else { 3 });
    let start_lines = args.start_lines.unwrap_or(lines);
    if args.brussels && (start_lines, lines) != (4, 4) {
        return Err(Failure::bad_input("with --brussels every spot is a cross, which takes 4 lines"));
    }
    let from = args.from.as_ref().map(|text| Asked::read(text, start_lines)).transpose()?;
    // An endless game's usual move limit goes by the spots.
    let spots = from.as_ref().map(|asked| asked.lands.lives().div_ceil(3).clamp(1, Rules::MAX_SPOTS));
    let mut variations = Variations::standard(args.spots.or(spots).unwrap_or_default());
    variations.players = args.players.unwrap_or(args.seats.len().max(2));
    (variations.misere, variations.crossing, variations.move_limit) =
        (args.misere, args.crossing, args.move_limit);
    (variations.start_lines, variations.new_lines, variations.brussels) = (start_lines, lines, args.brussels);
    variations.misere |= from.as_ref().is_some_and(|asked| asked.misere == Some(true));
    from.iter().try_for_each(|asked| asked.check_play(variations.misere))?;
    let rules = Rules::new(variations).map_err(Failure::bad_input)?;

    let levels = if args.seats.is_empty() { vec![Level::Random; rules.players] } else { args.seats.clone() };
    let mut games = Selfplay::new(rules, &levels, args.seed)
        .map_err(|error| Failure::bad_input(format!("--seats: {error}")))?;
    if let Some(asked) = &from {
        games = games
            .from_position(&asked.lands)
            .map_err(|error| Failure::bad_input(format!("--from: {error}")))?;
    }
    // Only JSON shows a picture, and the moves are the same without one.
    if args.no_draw || !args.json {
        games = games.undrawn();
    }
    let (mut wins, mut slowest) = (vec![0; rules.players], Duration::ZERO);
    for number in 1..=args.games {
        let mut since = Instant::now();
        let report = games
            .play_watched(|| slowest = slowest.max(std::mem::replace(&mut since, Instant::now()).elapsed()));
        let report = report.map_err(|error| Failure::failed(format!("game {number}: {error}")))?;
        report.winners().iter().for_each(|winner| wins[winner - 1] += 1);
        if args.json {
            print_json(&report)?;
        } else {
            print(format_args!("Game {number}: {report}"))?;
        }
    }
    if !args.json && args.games > 1 {
        let tally: Vec<String> =
            wins.iter().zip(1..).map(|(wins, player)| format!("player {player} won {wins}")).collect();
        let (games, tally, slowest) = (args.games, tally.join(", "), slowest.as_secs_f64());
        tell(format_args!("Of {games} games, {tally}. The slowest move took {slowest:.2} s."));
    }
    Ok(())
}
