//! The frame of an SVG document, and text in it.

use crate::model::Message;

pub(super) const INK: &str = "#2d2c28";

/// Words on a sheet.
#[derive(Clone)]
pub(crate) enum Text {
    Plain(String),
    /// The element is left empty, with the code in `data-message`. The page fills it in.
    Coded(Message),
}

pub(super) fn document([width, height]: [f64; 2], title: &Text, body: &str) -> String {
    let title = match title {
        Text::Plain(words) => format!("<title>{}</title>", escaped(words)),
        Text::Coded(message) => format!("<title {}/>", attribute(message)),
    };
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" viewBox=\"0 0 {width:.0} {height:.0}\" \
        font-family=\"Nunito, Verdana, sans-serif\" font-weight=\"700\" fill=\"{INK}\">\n{title}\n\
        <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n"
    )
}

fn escaped(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn attribute(message: &Message) -> String {
    format!("data-message=\"{}\"", escaped(&message.json()).replace('"', "&quot;"))
}

/// A line of text, made smaller if it would not fit.
pub(super) fn text([x, y]: [f64; 2], size: f64, width: f64, text: &Text) -> String {
    // The largest size, times the count of characters.
    let fit = width / 0.56;
    let place = format!("x=\"{x:.1}\" y=\"{y:.1}\"");
    match text {
        Text::Plain(words) => {
            let size = size.min(fit / words.chars().count() as f64);
            format!("<text {place} font-size=\"{size:.1}\">{}</text>\n", escaped(words))
        }
        Text::Coded(message) => {
            format!("<text {place} font-size=\"{size:.1}\" data-fit=\"{fit:.0}\" {}/>\n", attribute(message))
        }
    }
}
