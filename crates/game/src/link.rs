//! A game's moves as the fragment of an address. `docs/formats.md` describes it.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sprouts_rules::{Corner, Move, Position, Record, Rules, Spot, Variations};

use crate::OpenError;

const START: &str = "#game=";
const VERSION: u32 = 1;

/// After the code, this asks for the game to be played on, and not analysed.
pub(crate) const PUZZLE: &str = "&play";

const CUT_SHORT: &str = "the link is cut short";

/// More characters than the link of any game has.
const MAX_CODE: usize = 32 * 1024;

/// The bits of a count of moves.
const MOVE_BITS: u32 = 10;

pub(crate) fn encode(record: &Record) -> String {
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
    put(record.resignations().len(), 3);
    for &(before, player) in record.resignations() {
        put(before, MOVE_BITS);
        put(player, 3);
    }
    put(record.moves().len(), MOVE_BITS);
    let mut position = Position::start(rules);
    for made in record.moves() {
        for corner in [made.from(), made.to()] {
            put(corner.spot.index(), spot_bits(&position));
            put(corner.slot.into(), 2);
        }
        let mut bystanders = position.bystanders(made.from(), made.to());
        bystanders.sort_by_key(|boundary| boundary.name());
        bystanders.into_iter().for_each(|boundary| put(made.has_on_left(boundary).into(), 1));
        position.play(made).expect("a record holds legal moves");
    }
    let byte = |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, place)| bit << place).sum();
    format!("{START}{VERSION}.{}", URL_SAFE_NO_PAD.encode(bits.chunks(8).map(byte).collect::<Vec<u8>>()))
}

/// The game of the first link in `text`, if there is one.
pub(crate) fn decode(text: &str) -> Option<Result<Record, OpenError>> {
    let (version, rest) = text.split_once(START)?.1.split_once('.').unwrap_or_default();
    let is_code = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let code: Vec<u8> = rest.bytes().take_while(is_code).take(MAX_CODE).collect();
    Some(match (version.parse(), URL_SAFE_NO_PAD.decode(code)) {
        (Ok(version), _) if version > VERSION => Err(OpenError::Newer(version)),
        (Ok(VERSION), Ok(bytes)) => read(&bytes).map_err(OpenError::Damaged),
        _ => Err(OpenError::Damaged(CUT_SHORT.into())),
    })
}

pub(crate) fn is_puzzle(text: &str) -> bool {
    let link = text.split_once(START).and_then(|(_, rest)| rest.split_whitespace().next());
    link.is_some_and(|link| link.contains(PUZZLE))
}

fn spot_bits(position: &Position) -> u32 {
    position.spots().len().next_power_of_two().ilog2()
}

fn read(bytes: &[u8]) -> Result<Record, String> {
    let mut bits =
        bytes.iter().flat_map(|byte| (0..8).rev().map(move |place| usize::from(byte >> place & 1)));
    let mut take =
        |count: u32| (0..count).try_fold(0, |value, _| Some(value << 1 | bits.next()?)).ok_or(CUT_SHORT);
    let mut variations = Variations::standard(take(7)?);
    variations.players = take(3)?;
    (variations.misere, variations.crossing) = (take(1)? == 1, take(1)? == 1);
    (variations.start_lines, variations.new_lines) = (3 + take(1)? as u8, 3 + take(1)? as u8);
    variations.move_limit = if take(1)? == 1 { Some(take(MOVE_BITS)?) } else { None };
    let resignations =
        (0..take(3)?).map(|_| Ok((take(MOVE_BITS)?, take(3)?))).collect::<Result<Vec<_>, &str>>()?;
    let (mut record, length) =
        (Record::new(Rules::new(variations).map_err(|error| error.to_string())?), take(MOVE_BITS)?);
    for played in 0..=length {
        let wrong = |error| format!("move {} of the link cannot be played: {error}", played + 1);
        for &(_, player) in resignations.iter().filter(|&&(before, _)| before == played) {
            record.resign(player).map_err(wrong)?;
        }
        if played == length {
            break;
        }
        let position = record.position();
        let mut corner =
            || Ok::<_, &str>(Corner { spot: Spot::at(take(spot_bits(position))?), slot: take(2)? as u8 });
        let (from, to) = (corner()?, corner()?);
        let mut names: Vec<Spot> =
            position.bystanders(from, to).iter().map(|boundary| boundary.name()).collect();
        names.sort_unstable();
        let sides = names.iter().map(|_| take(1)).collect::<Result<Vec<_>, _>>()?;
        let left = names.into_iter().zip(sides).filter(|&(_, side)| side == 1).map(|(name, _)| name);
        record.play(&Move::new(from, to, left)).map_err(wrong)?;
    }
    Ok(record)
}
