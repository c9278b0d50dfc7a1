use std::error::Error;
use std::fmt::Display;
use std::hash::Hash;
use std::io::BufRead;
use std::ops::{Deref, RangeInclusive};
use std::str::FromStr;
use std::vec::IntoIter;

use sprouts_rules::{
    Act, Boundary, Census, Claim, Corner, Dice, Ending, Forecast, IllegalMove, Land, Lands, Likeness,
    LineError, Loss, MISERE_HEADER, MisereFile, MisereLine, Move, NIMBER_HEADER, NimberFile, Position,
    ReadError, Record, RecordError, Region, Rules, RulesError, Shape, Spot, TreeName, Variations, Walks,
};

calls! {
    Boundary::corners(it: &Boundary) -> &[Corner];
    Boundary::holds(it: &Boundary, spot: Spot) -> bool;
    Boundary::name(it: &Boundary) -> Spot;
    Dice::new(seed: u64) -> Dice;
    Dice::fork(it: &mut Dice) -> Dice;
    Dice::below(it: &mut Dice, count: usize) -> usize;
    Dice::coin(it: &mut Dice) -> bool;
    Dice::shuffle[T](it: &mut Dice, items: &mut [T]) -> ();
    Land::children(it: &Land) -> impl Iterator<Item = Lands>;
    Land::lives(it: &Land) -> usize;
    Land::walks(it: &Land) -> Walks;
    Lands::census(it: &Lands) -> Census;
    Lands::written_lives(text: &str) -> Result<Vec<u8>, ReadError>;
    Lands::lives(it: &Lands) -> usize;
    Lands::apart(it: &Lands) -> impl Iterator<Item = Lands>;
    Lands::children(it: &Lands, most: usize) -> Option<impl Iterator<Item = Lands>>;
    Likeness::of(land: &Land) -> Likeness;
    MisereFile::new[R: BufRead](source: R) -> MisereFile<R>;
    Move::new(from: Corner, to: Corner, left: impl IntoIterator<Item = Spot>) -> Move;
    Move::from(it: &Move) -> Corner;
    Move::to(it: &Move) -> Corner;
    Move::left(it: &Move) -> &[Spot];
    Move::has_on_left(it: &Move, boundary: &Boundary) -> bool;
    NimberFile::new[R: BufRead](source: R) -> NimberFile<R>;
    Position::lands(it: &Position) -> Option<Lands>;
    Position::placed_lands(it: &Position) -> Vec<(Lands, Vec<Corner>)>;
    Position::moves_left(it: &Position) -> RangeInclusive<usize>;
    Position::corner_pairs(it: &Position) -> impl Iterator<Item = (Corner, Corner)> + '_;
    Position::moves(it: &Position) -> impl Iterator<Item = Move> + '_;
    Position::count_moves(it: &Position) -> u128;
    Position::sample_move(it: &Position, dice: &mut Dice) -> Option<Move>;
    Position::unlike_moves(it: &Position) -> impl Iterator<Item = Move>;
    Position::check(it: &Position, next: &Move) -> Result<(), IllegalMove>;
    Position::bystanders(it: &Position, from: Corner, to: Corner) -> Vec<&Boundary>;
    Position::play(it: &mut Position, next: &Move) -> Result<(), IllegalMove>;
    Position::after(it: &Position, next: &Move) -> Result<Position, IllegalMove>;
    Position::notation(it: &Position, next: &Move) -> Result<String, IllegalMove>;
    Position::start(rules: Rules) -> Position;
    Position::rules(it: &Position) -> Rules;
    Position::spots(it: &Position) -> impl ExactSizeIterator<Item = Spot>;
    Position::moves_played(it: &Position) -> usize;
    Position::lives(it: &Position, spot: Spot) -> u8;
    Position::total_lives(it: &Position) -> usize;
    Position::regions(it: &Position) -> &[Region];
    Position::region_at(it: &Position, corner: Corner) -> Option<&Region>;
    Position::reach(it: &Position, spot: Spot) -> Vec<Spot>;
    Position::ending(it: &Position) -> Option<Ending>;
    Position::is_shown_by(it: &Position, regions: impl IntoIterator<Item = Vec<Vec<Corner>>>) -> bool;
    Position::shape(it: &Position) -> Shape;
    Record::new(rules: Rules) -> Record;
    Record::with_names(it: Record, names: &[String], event: &str) -> Record;
    Record::play(it: &mut Record, next: &Move) -> Result<(), IllegalMove>;
    Record::play_as(it: &mut Record, next: &Move, wording: &str) -> Result<(), IllegalMove>;
    Record::resign(it: &mut Record, player: usize) -> Result<(), IllegalMove>;
    Record::is_over(it: &Record) -> bool;
    Record::position(it: &Record) -> &Position;
    Record::moves(it: &Record) -> &[Move];
    Record::notation(it: &Record) -> &[String];
    Record::acts(it: &Record) -> impl Iterator<Item = Act<'_>>;
    Record::resignations(it: &Record) -> &[(usize, usize)];
    Record::names(it: &Record) -> &[String];
    Record::event(it: &Record) -> &str;
    Region::boundaries(it: &Region) -> &[Boundary];
    Region::corners(it: &Region) -> impl Iterator<Item = Corner> + '_;
    Rules::forecast(it: &Rules) -> Forecast;
    Rules::new(variations: Variations) -> Result<Rules, RulesError>;
    Rules::standard(spots: usize) -> Result<Rules, RulesError>;
    Rules::is_endless(it: &Rules) -> bool;
    Rules::wins(it: &Rules, player: usize, last: usize) -> bool;
    Spot::at(index: usize) -> Spot;
    Spot::index(it: Spot) -> usize;
    Spot::number(it: Spot) -> usize;
    Variations::standard(spots: usize) -> Variations;
}

constants! {
    Lands::MAX_LIVES: usize;
    MISERE_HEADER: &str;
    MisereLine::MAX_TREE_LIVES: usize;
    NIMBER_HEADER: &str;
    Record::MAX_TEXT: usize;
    Rules::MAX_SPOTS: usize;
    Rules::MAX_PLAYERS: usize;
    Rules::MAX_MOVE_LIMIT: usize;
}

fields! {
    Claim { line: usize, lands: Lands, nimber: usize }
    Corner { spot: Spot, slot: u8 }
    LineError { line: usize, cause: String }
    Loss { line: usize, lands: Lands, trees: Vec<TreeName>, heap: usize }
    ReadError { place: usize, cause: String }
    RecordError { line: usize, column: usize, cause: String }
    TreeName { number: usize, has_star: bool }
    Variations { spots: usize, misere: bool, players: usize, start_lines: u8, new_lines: u8, crossing: bool,
        move_limit: Option<usize> }
    Walks { regions: Vec<Vec<Vec<usize>>>, lives: Vec<u8> }
}

variants! {
    Act<'static> = Act::Move { 0: &'static Move, 1: &'static str }
    Act<'static> = Act::Resign { 0: usize }
    Forecast = Forecast::Fixed { 0: usize }
    IllegalMove = IllegalMove::NoLife { 0: Spot }
    IllegalMove = IllegalMove::Apart { 0: Spot, 1: Spot }
    IllegalMove = IllegalMove::NoSide { 0: Spot }
    IllegalMove = IllegalMove::NotPlaying { 0: usize }
    MisereLine = MisereLine::TreeLives { 0: usize }
    MisereLine = MisereLine::Tree { line: usize, options: Vec<TreeName> }
    MisereLine = MisereLine::Loss { 0: Loss }
    RulesError = RulesError::Spots { 0: usize }
    RulesError = RulesError::Players { 0: usize }
    RulesError = RulesError::Lines { 0: u8, 1: u8 }
    RulesError = RulesError::MoveLimit { 0: usize }
}

implements! {
    Census: [PartialEq + Eq + Hash];
    IllegalMove: [Error + Display];
    Land: [Display];
    Lands: [FromStr<Err = ReadError> + Default + Deref<Target = [Land]> + IntoIterator<Item = Land,
        IntoIter = IntoIter<Land>> + Display];
    Likeness: [PartialEq + Eq + Hash];
    LineError: [Error + Display];
    MisereFile<&'static [u8]>: [Iterator<Item = Result<MisereLine, LineError>>];
    NimberFile<&'static [u8]>: [Iterator<Item = Result<Claim, LineError>>];
    ReadError: [Error + Display];
    Record: [FromStr<Err = RecordError> + Display];
    RecordError: [Error + Display];
    Rules: [serde::Serialize + serde::de::DeserializeOwned + Deref<Target = Variations> + TryFrom<Variations,
        Error = RulesError>];
    RulesError: [Error + Display];
    Spot: [Display];
    Variations: [serde::Serialize + serde::de::DeserializeOwned + From<Rules>];
}
