//! Positions with all that cannot matter taken out, and their position strings.

use std::fmt;

use smallvec::{SmallVec, smallvec};

use crate::{Position, Spot};

/// A position without its spot numbers, dead spots and history.
///
/// Under one rule set, positions of equal shape play alike. Positions that play alike usually have
/// equal shapes, but not always, so a shape is a sound key for remembering results.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape(Vec<Land>);

/// Regions linked by live spots. No move in one land changes another.
///
/// Equal lands play alike, but one land can have several spellings that are not equal:
/// [`Likeness`](crate::Likeness) sees through them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Land(Vec<Vec<Walk>>);

type Walk = SmallVec<[Mark; 6]>;
type LiveWalk = SmallVec<[Spot; 12]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Mark {
    spent: u8,
    seen: Seen,
    /// Tells apart the spots that are met more than once.
    name: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Seen {
    Once,
    OnOneBoundary,
    InSeveralRegions,
    /// Twice with two lives or three times with one, as only a spot that takes four lines can be.
    Widely,
}

/// `Mark::spent` counts down from here, so that spots with more lives sort first.
const MOST_LIVES: u8 = 4;

const LONE: Mark = Mark { spent: MOST_LIVES - 1, seen: Seen::Once, name: 0 };

impl Position {
    /// This position's [`Shape`].
    pub fn shape(&self) -> Shape {
        Shape(self.lands_with_regions().into_iter().map(|(land, _)| land).collect())
    }

    /// The lands in order, each with the indices of its regions.
    pub(crate) fn lands_with_regions(&self) -> Vec<(Land, Vec<usize>)> {
        if self.rules.brussels {
            return self.lands_of_arms();
        }
        let regions: SmallVec<[_; 8]> = self.regions.iter().map(|region| self.live_walks(region)).collect();
        let mut met: SmallVec<[usize; 64]> = smallvec![0; self.lives.len()];
        regions.iter().flatten().flatten().for_each(|spot| met[spot.index()] += 1);

        let mut land_of: SmallVec<[usize; 8]> = (0..regions.len()).collect();
        let mut first_region: SmallVec<[_; 64]> = smallvec![None; self.lives.len()];
        let mut marked = SmallVec::<[_; 8]>::new();
        for (index, region) in regions.iter().enumerate() {
            for spot in region.iter().flatten() {
                let (old, new) = (land_of[index], land_of[*first_region[spot.index()].get_or_insert(index)]);
                if old != new {
                    land_of.iter_mut().filter(|land| **land == old).for_each(|land| *land = new);
                }
            }
            let mark = |walk: &[Spot], spot: Spot| {
                let seen = match met[spot.index()] {
                    1 => Seen::Once,
                    times if times + usize::from(self.lives(spot)) > 3 => Seen::Widely,
                    times if walk.iter().filter(|&&other| other == spot).count() == times => {
                        Seen::OnOneBoundary
                    }
                    _ => Seen::InSeveralRegions,
                };
                Mark { spent: MOST_LIVES - self.lives(spot), seen, name: spot.index() as u16 }
            };
            marked.push(tidy(
                region.iter().map(|walk| walk.iter().map(|&s| mark(walk, s)).collect()).collect(),
            ));
        }
        let mut lands = vec![(Vec::new(), Vec::new()); regions.len()];
        for (index, (region, land)) in marked.into_iter().zip(land_of).enumerate() {
            lands[land].0.push(region);
            lands[land].1.push(index);
        }
        let lands = lands.into_iter().filter(|(land, _)| !land.is_empty());
        let mut lands: Vec<_> = lands.map(|(land, indices)| (Land::new(land), indices)).collect();
        tiny_sort::stable::sort(&mut lands);
        lands
    }

    /// An arm is a life that is met once, so each region is a land.
    fn lands_of_arms(&self) -> Vec<(Land, Vec<usize>)> {
        let walks =
            |region: &crate::Region| region.0.iter().map(|walk| smallvec![LONE; walk.0.len()]).collect();
        let land = |(index, region)| (Land::new(vec![tidy(walks(region))]), vec![index]);
        let mut lands: Vec<_> = self.regions.iter().enumerate().map(land).collect();
        tiny_sort::stable::sort(&mut lands);
        lands
    }

    /// With three lives or fewer in a region, it makes no difference which boundary each is on.
    fn live_walks(&self, region: &crate::Region) -> Vec<LiveWalk> {
        let walks: Vec<LiveWalk> = region.0.iter().map(|boundary| self.live_walk(boundary)).collect();
        let lives: usize = walks.iter().flatten().map(|&spot| usize::from(self.lives(spot))).sum();
        if lives <= 3 && walks.len() > 1 && self.rules.has_strings() {
            vec![walks.into_iter().flatten().collect()]
        } else {
            walks
        }
    }

    /// The live spots along a boundary. Two corners of one spot with nothing alive between are as one, unless
    /// they are arms.
    pub(crate) fn live_walk(&self, boundary: &crate::Boundary) -> LiveWalk {
        let mut walk: LiveWalk =
            boundary.0.iter().map(|c| c.spot).filter(|&spot| self.lives(spot) > 0).collect();
        if self.rules.brussels {
            return walk;
        }
        walk.dedup();
        if walk.len() > 1 && walk.first() == walk.last() {
            walk.pop();
        }
        walk
    }
}

impl Shape {
    pub(crate) fn into_lands(self) -> Vec<Land> {
        self.0
    }
}

fn looks(walk: &[Mark]) -> impl Iterator<Item = (u8, Seen)> + Clone {
    walk.iter().map(|mark| (mark.spent, mark.seen))
}

fn compare(a: &[Walk], b: &[Walk]) -> std::cmp::Ordering {
    let mut walks = a.iter().zip(b).map(|(a, b)| looks(a).cmp(looks(b)));
    walks.find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
}

/// Turns, sorts and perhaps mirrors a region's walks, going by looks since names are still arbitrary.
fn tidy(region: Vec<Walk>) -> Vec<Walk> {
    let sorted = |mut region: Vec<Walk>| {
        for walk in region.iter_mut().filter(|walk| walk.len() > 1) {
            let from = |start: usize| looks(&walk[start..]).chain(looks(&walk[..start]));
            let best = (0..walk.len()).min_by(|&a, &b| from(a).cmp(from(b))).unwrap_or(0);
            walk.rotate_left(best);
        }
        region.sort_by(|a, b| looks(a).cmp(looks(b)));
        region
    };
    if region.iter().all(|walk| walk.len() < 3) {
        return sorted(region);
    }
    let mirrored = region.iter().map(|walk| walk.iter().rev().copied().collect()).collect();
    std::cmp::min_by(sorted(region), sorted(mirrored), |a, b| compare(a, b))
}

/// A [`Land`] with its spots numbered from 0, for a solver to pack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walks {
    /// The spots met along each boundary of each region.
    pub regions: Vec<Vec<Vec<usize>>>,
    /// The lives of each spot.
    pub lives: Vec<u8>,
}

impl Land {
    fn new(mut regions: Vec<Vec<Walk>>) -> Self {
        regions.sort_by(|a, b| compare(a, b));
        let mut shared = SmallVec::<[u16; 32]>::new();
        for walk in regions.iter_mut().flatten() {
            let mut local = SmallVec::new();
            for mark in walk {
                let names = match mark.seen {
                    Seen::Once => &mut SmallVec::new(),
                    Seen::OnOneBoundary => &mut local,
                    Seen::InSeveralRegions | Seen::Widely => &mut shared,
                };
                let known = names.iter().position(|&name| name == mark.name).unwrap_or(names.len());
                if known == names.len() && mark.seen != Seen::Once {
                    names.push(mark.name);
                }
                mark.name = known as u16;
            }
        }
        Self(regions)
    }

    pub(crate) fn regions(&self) -> usize {
        self.0.len()
    }

    /// The lives of its spots together.
    pub fn lives(&self) -> usize {
        // In sixths, as a spot is met up to three times.
        let sixths = |mark: &Mark| match (mark.seen, MOST_LIVES - mark.spent) {
            (Seen::Once, lives) => 6 * usize::from(lives),
            (Seen::Widely, 1) => 2,
            (_, lives) => 3 * usize::from(lives),
        };
        self.0.iter().flatten().flatten().map(sixths).sum::<usize>() / 6
    }

    /// What GLOP and SPOTS make of it by two further reductions, unless they leave it as it is. It has the same game tree.
    ///
    /// In a region of three lives, any two can be joined and leave a move between the third and the new spot. So a spot
    /// that is met twice there is as good as one that is met once. `AB|AB` has the one move that `22` has.
    pub fn simplified(&self) -> Option<Self> {
        let bracket = |region: &[Walk]| match region {
            [walk] if walk.len() == 4 && walk.iter().all(|mark| mark.spent == LONE.spent) => {
                walk[..2].iter().position(|mark| mark.seen == Seen::OnOneBoundary)
            }
            _ => None,
        };
        let is_pair = |region: &Vec<Walk>| matches!(&region[..], [walk] if walk.len() == 2 && walk.iter().all(|mark| mark.seen == Seen::InSeveralRegions));
        if self.0.len() == 2 && self.0.iter().all(is_pair) {
            return Some(Self(vec![vec![smallvec![LONE; 2]]]));
        }
        self.0.iter().any(|region| bracket(region).is_some()).then(|| {
            let mut regions = self.0.clone();
            for region in &mut regions {
                if let Some(first) = bracket(region) {
                    region[0][first + 2] = LONE;
                    region[0].remove(first);
                }
            }
            Self::new(regions.into_iter().map(tidy).collect())
        })
    }

    /// The land with its spots numbered.
    pub fn walks(&self) -> Walks {
        let mut walks = Walks { regions: vec![Vec::new(); self.0.len()], lives: Vec::new() };
        self.visit_walks(|region, walk| {
            walks.regions[region].push(walk.iter().map(|&(spot, _)| spot.index()).collect());
            for &(spot, lives) in walk {
                walks.lives.extend((spot.index() == walks.lives.len()).then_some(lives));
            }
        });
        walks
    }

    /// Calls `visit` with the region of each boundary, and the spots along it with their lives. Spots are numbered as they
    /// are first met.
    pub(crate) fn visit_walks(&self, mut visit: impl FnMut(usize, &[(Spot, u8)])) {
        let (mut count, mut spots) = (0, SmallVec::<[_; 24]>::new());
        let [mut local, mut shared] = <[SmallVec<[Spot; 16]>; 2]>::default();
        for (region, walks) in self.0.iter().enumerate() {
            for walk in walks {
                local.clear();
                spots.clear();
                for mark in walk {
                    let names = if mark.seen == Seen::OnOneBoundary { &mut local } else { &mut shared };
                    let known =
                        names.get(usize::from(mark.name)).filter(|_| mark.seen != Seen::Once).copied();
                    let spot = known.unwrap_or_else(|| {
                        names.extend((mark.seen != Seen::Once).then_some(Spot::at(count)));
                        count += 1;
                        Spot::at(count - 1)
                    });
                    spots.push((spot, MOST_LIVES - mark.spent));
                }
                visit(region, &spots);
            }
        }
    }
}

impl fmt::Display for Land {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|region| region_text(region)).collect::<Vec<_>>().join("|"))
    }
}

fn region_text(region: &[Walk]) -> String {
    let walks: Vec<String> = region.iter().map(|walk| walk_text(walk)).collect();
    let runs = walks.chunk_by(|a, b| a == b && (a == "0" || a == "w"));
    let run_text =
        |run: &[String]| if run.len() > 1 { format!("{}*{}", run[0], run.len()) } else { run[0].clone() };
    runs.map(run_text).collect::<Vec<_>>().join(".")
}

fn walk_text(walk: &[Mark]) -> String {
    let mut text = String::new();
    for mark in walk {
        // From `last` on, a name is that letter with a number.
        let (name, first, last) = match mark.seen {
            Seen::Once if mark.spent == 0 => (0, b'w', b'x'),
            Seen::Once if mark.spent == 1 && walk.len() > 1 => (0, b'z', b'z' + 1),
            Seen::Once => (u16::from(mark.spent) - 1, b'0', b'3'),
            Seen::Widely if mark.spent == 2 => (mark.name, b'y', b'y'),
            Seen::Widely => (mark.name, b'x', b'x'),
            Seen::OnOneBoundary => (mark.name, b'a', b'm'),
            Seen::InSeveralRegions => (mark.name, b'A', b'Z'),
        };
        match name.checked_sub(u16::from(last - first)) {
            None => text.push(char::from(first + name as u8)),
            Some(_) => text += &format!("{}({})", char::from(last), name + 1),
        }
    }
    text
}
