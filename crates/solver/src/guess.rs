//! First estimates of proof costs. They only steer the search: no result depends on them.
//!
//! The weights here and in the search were fitted together by an evolution strategy, to the work that positions two to
//! six random moves into a game take. No start was among them.

use crate::misere::{self, Misere};
use crate::packed::Traits;
use crate::table::Costs;

const MANTISSA: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
const BIAS: f32 = (f32::MAX_EXP - 1) as f32;

/// The logarithm to base 2 of one more than `value`, within a tenth. It is quick, and the same on every machine.
fn log(value: f32) -> f32 {
    (value + 1.0).to_bits() as f32 / MANTISSA - BIAS
}

fn power(log: f32) -> f32 {
    f32::from_bits(((log.clamp(-40.0, 90.0) + BIAS) * MANTISSA) as u32)
}

/// The costs of a land, or in misère of a state, with no heap.
pub(crate) fn guess(key: &[u32], lives: u16, misere: Option<&Misere>) -> Costs {
    let (mut traits, [mut lands, mut trees, mut height]) = (Traits::default(), [0u16; 3]);
    if let Some(misere) = misere {
        let (its_trees, its_lands) = misere::parts(key);
        for (land, _) in its_lands {
            traits.add(land);
            lands += 1;
        }
        for (its_height, options) in its_trees.iter().map(|&tree| misere.size(tree)) {
            (trees, height, traits.moves) = (trees + 1, height + its_height, traits.moves + options as f32);
        }
    } else {
        traits.add(key);
    }
    let aside = traits.untouched - traits.most_untouched;
    // What each term adds to the logarithms of the costs to win and to lose: in normal play, and in misère.
    let terms: [(f32, [[f32; 2]; 2]); _] = [
        (1.0, [[-5.080, -7.980], [-8.415, -1.351]]),
        (lives.into(), [[0.437, 0.511], [0.509, 0.838]]),
        (log(lives.into()), [[0.356, 1.889], [-0.537, -0.906]]),
        (log(traits.moves), [[0.678, 1.375], [1.551, 1.726]]),
        (traits.untouched.into(), [[-1.076, -1.560], [-0.669, -1.484]]),
        (log(traits.most_untouched.into()), [[0.074, 0.133], [0.248, -0.662]]),
        (aside.into(), [[-0.151, 0.120], [-0.027, -0.094]]),
        (log(aside.into()), [[-0.051, -0.158], [0.462, 0.001]]),
        (traits.fields.into(), [[0.150, -0.211], [-0.648, -0.583]]),
        (traits.regions.into(), [[0.167, 1.042], [-0.257, 0.123]]),
        (traits.walks.into(), [[0.004, -0.155], [0.071, 0.008]]),
        (traits.corners.into(), [[-0.114, -0.414], [-0.001, -0.216]]),
        (traits.most_corners.into(), [[0.427, 0.337], [0.075, -0.016]]),
        (traits.tips.into(), [[-0.533, -0.455], [-0.095, -0.920]]),
        (traits.brackets.into(), [[-0.616, -0.383], [-0.948, -0.537]]),
        (traits.pieces.into(), [[-0.730, -0.462], [0.000, 0.000]]),
        (lands.into(), [[0.000, 0.000], [-1.239, -0.546]]),
        (trees.into(), [[0.000, 0.000], [0.691, 0.520]]),
        (height.into(), [[0.000, 0.000], [-0.242, -0.612]]),
    ];
    let [win, lose] = terms.iter().fold([0.0; 2], |[win, lose], (term, weights)| {
        let [to_win, to_lose] = weights[usize::from(misere.is_some())];
        [win + term * to_win, lose + term * to_lose]
    });
    Costs { win: power(win), lose: power(lose) }
}
