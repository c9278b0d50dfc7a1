//! Points as short text, in Google's encoded polyline form: each coordinate's difference from the one
//! before, with its sign in the lowest bit, five bits to a character. Ours are integers, so none is scaled.

use sprouts_drawing::Point;

const OFFSET: u8 = 63;
const MORE: u8 = 0x20;

pub(super) fn encode(points: &[Point]) -> String {
    let (mut text, mut last) = (String::new(), [0, 0]);
    for point in points {
        for step in [point[0] - last[0], point[1] - last[1]] {
            let mut bits = ((step << 1) ^ (step >> 31)) as u32;
            while bits >= u32::from(MORE) {
                text.push(char::from(((bits as u8 % MORE) | MORE) + OFFSET));
                bits >>= 5;
            }
            text.push(char::from(bits as u8 + OFFSET));
        }
        last = *point;
    }
    text
}

pub(super) fn decode(text: &str) -> Option<Vec<Point>> {
    let (mut bytes, mut points, mut last) = (text.bytes().peekable(), Vec::new(), [0i32, 0]);
    while bytes.peek().is_some() {
        for coordinate in &mut last {
            let (mut bits, mut shift) = (0, 0);
            loop {
                let chunk =
                    bytes.next()?.checked_sub(OFFSET).filter(|&chunk| chunk < 2 * MORE && shift < 30)?;
                bits |= i32::from(chunk % MORE) << shift;
                shift += 5;
                if chunk < MORE {
                    break;
                }
            }
            *coordinate = coordinate.checked_add((bits >> 1) ^ -(bits & 1))?;
        }
        points.push(last);
    }
    Some(points)
}

#[test]
fn agrees_with_the_published_example() {
    let points = [[3_850_000, -12_020_000], [4_070_000, -12_095_000], [4_325_200, -12_645_300]];
    assert_eq!(encode(&points), "_p~iF~ps|U_ulLnnqC_mqNvxq`@");
    assert_eq!(decode("_p~iF~ps|U_ulLnnqC_mqNvxq`@").unwrap(), points);
    assert_eq!([decode("_p~iF"), decode("~~~~~~~~??"), decode("? ")], [None, None, None]);
}
