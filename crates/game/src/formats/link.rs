//! A game's moves as the fragment of an address. `docs/formats.md` describes it.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sprouts_rules::{Corner, IllegalMove, Move, Position, Record, Rules, Spot, Start, Variations};

use super::open_error::{Damage, Unreadable};
use super::record;
use crate::model::{Game, Level, Node, Seat, names};

const START: &str = "#game=";

/// Version 2 is for a game with a set-up, and version 3 for Brussels Sprouts.
const VERSION: u32 = 3;

/// After the code, this asks for the game to be played on, and not analysed.
pub(crate) const PUZZLE: &str = "&play";

/// After the code, these give the seat that starts and the seats of computers, a digit each, counting from 1.
const FIRST: &str = "&first=";
const COMPUTERS: &str = "&computers=";

/// More characters than the link of any game has.
const MAX_CODE: usize = 32 * 1024;

/// The bits of a count of moves.
const MOVE_BITS: u32 = 10;

/// The bits of the length of a set-up's text, and of each of its characters.
const SETUP_BITS: [u32; 2] = [12, 7];

/// The link to a game as far as `end`.
pub(crate) fn encode(game: &Game, end: Node) -> String {
    let seats = game.seats.iter().zip(names(&game.seats)).zip(1..);
    let computers = seats.filter(|((seat, name), _)| seat.computer.is_some() || name.is_computer());
    let computers: String = computers.map(|(_, number): (_, usize)| number.to_string()).collect();
    let first = if game.first == 0 { String::new() } else { format!("{FIRST}{}", game.first + 1) };
    let label = if computers.is_empty() { "" } else { COMPUTERS };
    format!("{}{first}{label}{computers}", code(&game.record_at(end)))
}

fn code(record: &Record) -> String {
    let (rules, mut bits) = (record.position().rules(), Vec::new());
    let mut put =
        |value: usize, count: u32| bits.extend((0..count).rev().map(|bit| (value >> bit & 1) as u8));
    put(rules.spots, 7);
    put(rules.players, 3);
    let flags = [
        rules.misere,
        rules.crossing,
        rules.start_lines == 4,
        rules.new_lines == 4,
        rules.move_limit.is_some(),
    ];
    flags.into_iter().for_each(|flag| put(flag.into(), 1));
    rules.move_limit.into_iter().for_each(|limit| put(limit, MOVE_BITS));
    let setup = record.position().setup().map(Start::to_string);
    if let Some(text) = &setup {
        put(text.len(), SETUP_BITS[0]);
        text.bytes().for_each(|byte| put(byte.into(), SETUP_BITS[1]));
    }
    put(record.resignations().len(), 3);
    for &(before, player) in record.resignations() {
        put(before, MOVE_BITS);
        put(player, 3);
    }
    put(record.moves().len(), MOVE_BITS);
    let mut position = record.position().origin();
    for made in record.moves() {
        for corner in [made.from(), made.to()] {
            put(corner.spot.index(), spot_bits(&position));
            put(corner.slot.into(), 2);
        }
        let mut bystanders = position.bystanders(made.from(), made.to());
        tiny_sort::stable::sort_by_key(&mut bystanders, |boundary| boundary.name());
        bystanders.into_iter().for_each(|boundary| put(made.has_on_left(boundary).into(), 1));
        position.play(made).expect("a record holds legal moves");
    }
    let byte = |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, place)| bit << place).sum();
    let version = if rules.brussels { 3 } else { 1 + u32::from(setup.is_some()) };
    format!("{START}{version}.{}", URL_SAFE_NO_PAD.encode(bits.chunks(8).map(byte).collect::<Vec<u8>>()))
}

/// The game of the first link in `text`, if there is one.
pub(crate) fn decode(text: &str) -> Option<Result<Record, Unreadable>> {
    let (version, rest) = text.split_once(START)?.1.split_once('.').unwrap_or_default();
    let is_code = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let code: Vec<u8> = rest.bytes().take_while(is_code).take(MAX_CODE).collect();
    Some(match (version.parse(), URL_SAFE_NO_PAD.decode(code)) {
        (Ok(version), _) if version > VERSION => Err(Unreadable::Newer { version }),
        (Ok(version @ 1..), Ok(bytes)) => {
            read(&bytes, version).map(|record| seated(record, text)).map_err(Unreadable::from)
        }
        _ => Err(Damage::LinkCutShort.into()),
    })
}

/// What follows `label` in the first link of `text`.
fn after<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    Some(text.split_once(START)?.1.split_whitespace().next()?.split_once(label)?.1)
}

pub(crate) fn is_puzzle(text: &str) -> bool {
    after(text, PUZZLE).is_some()
}

/// The record with the names that its seats had, if they had none of their own.
fn seated(record: Record, text: &str) -> Record {
    let players = record.position().rules().players;
    let seats = |label| {
        let numbers = after(text, label).unwrap_or_default().chars().map_while(|digit| digit.to_digit(10));
        numbers.filter_map(|number| (number as usize).checked_sub(1)).filter(|&seat| seat < players)
    };
    // Only the name comes of it, so any level will do.
    let level = |seat| seats(COMPUTERS).any(|other| other == seat).then_some(Level::Random);
    let all: Vec<Seat> =
        (0..players).map(|seat| Seat { name: String::new(), computer: level(seat) }).collect();
    record.with_names(&record::written_names(&all, seats(FIRST).next().unwrap_or(0)), "")
}

fn spot_bits(position: &Position) -> u32 {
    position.spots().len().next_power_of_two().ilog2()
}

fn read(bytes: &[u8], version: u32) -> Result<Record, Damage> {
    let has_setup = version == 2;
    let mut bits =
        bytes.iter().flat_map(|byte| (0..8).rev().map(move |place| usize::from(byte >> place & 1)));
    let mut take = |count: u32| {
        (0..count).try_fold(0, |value, _| Some(value << 1 | bits.next()?)).ok_or(Damage::LinkCutShort)
    };
    let mut variations = Variations::standard(take(7)?);
    (variations.players, variations.brussels) = (take(3)?, version == 3);
    (variations.misere, variations.crossing) = (take(1)? == 1, take(1)? == 1);
    (variations.start_lines, variations.new_lines) = (3 + take(1)? as u8, 3 + take(1)? as u8);
    variations.move_limit = if take(1)? == 1 { Some(take(MOVE_BITS)?) } else { None };
    let length = if has_setup { take(SETUP_BITS[0])? } else { 0 };
    let setup = (0..length)
        .map(|_| Ok(char::from(take(SETUP_BITS[1])? as u8)))
        .collect::<Result<String, Damage>>()?;
    let resignations =
        (0..take(3)?).map(|_| Ok((take(MOVE_BITS)?, take(3)?))).collect::<Result<Vec<_>, Damage>>()?;
    let rules = Rules::new(variations).map_err(|error| Damage::AgainstRules { cause: error.into() })?;
    let origin = match has_setup {
        true => setup.parse().and_then(|start| Position::set_up(rules, start)),
        false => Ok(Position::start(rules)),
    };
    let origin = origin.map_err(|cause| Damage::AgainstRules { cause })?;
    let (mut record, length) = (Record::from_start(&origin), take(MOVE_BITS)?);
    for played in 0..=length {
        let wrong = |error: IllegalMove| Damage::BadMoveInLink { number: played + 1, cause: error.into() };
        for &(_, player) in resignations.iter().filter(|&&(before, _)| before == played) {
            record.resign(player).map_err(wrong)?;
        }
        if played == length {
            break;
        }
        let position = record.position();
        let mut corner =
            || Ok::<_, Damage>(Corner { spot: Spot::at(take(spot_bits(position))?), slot: take(2)? as u8 });
        let (from, to) = (corner()?, corner()?);
        let mut names: Vec<Spot> =
            position.bystanders(from, to).iter().map(|boundary| boundary.name()).collect();
        tiny_sort::stable::sort(&mut names);
        let sides = names.iter().map(|_| take(1)).collect::<Result<Vec<_>, _>>()?;
        let left = names.into_iter().zip(sides).filter(|&(_, side)| side == 1).map(|(name, _)| name);
        record.play(&Move::new(from, to, left)).map_err(wrong)?;
    }
    Ok(record)
}
