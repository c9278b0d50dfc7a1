//! The frame of an SVG document, and text in it.

use super::figure;

pub(super) fn document([width, height]: [f64; 2], title: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" viewBox=\"0 0 {width:.0} {height:.0}\" \
        font-family=\"Nunito, Verdana, sans-serif\" font-weight=\"700\" fill=\"{}\">\n<title>{}</title>\n\
        <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
        figure::INK,
        escaped(title)
    )
}

fn escaped(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A line of text, made smaller if it would not fit.
pub(super) fn text([x, y]: [f64; 2], size: f64, room: f64, words: &str) -> String {
    let size = size.min(room / (0.56 * words.chars().count() as f64));
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\">{}</text>\n", escaped(words))
}
