//! The text that HTML shows. Text with no tags passes through as it is.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::{Print, SourceLines};

enum Piece {
    Open(Element),
    Close(Element),
    /// With the offset at which it starts.
    Text(String, usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Element {
    Hidden,
    Break,
    /// It stands on lines of its own. It may be wrapped round Markdown, so the lines inside it are kept.
    Block,
    Heading,
    Table,
    Row,
    Cell,
    Preformatted,
    /// Labels are bold, and may touch their values.
    Bold,
    Superscript,
    Inline,
}

impl Element {
    #[rustfmt::skip]
    fn named(name: &[u8]) -> Self {
        match name {
            b"iframe" | b"noscript" | b"script" | b"style" | b"title" => Self::Hidden,
            b"br" => Self::Break,
            b"article" | b"aside" | b"blockquote" | b"caption" | b"center" | b"dd" | b"details" | b"div" | b"dt"
            | b"figcaption" | b"footer" | b"header" | b"hr" | b"li" | b"main" | b"nav" | b"ol" | b"option" | b"p"
            | b"section" | b"summary" | b"ul" => Self::Block,
            b"h1" | b"h2" | b"h3" | b"h4" | b"h5" | b"h6" => Self::Heading,
            b"table" => Self::Table,
            b"tr" => Self::Row,
            b"td" | b"th" => Self::Cell,
            b"pre" | b"textarea" => Self::Preformatted,
            b"b" | b"strong" => Self::Bold,
            b"sup" => Self::Superscript,
            _ => Self::Inline,
        }
    }
}

/// A value, with a space for each tag that would part its words.
pub(super) fn inline(source: &str) -> String {
    if !source.contains(['<', '&']) {
        return source.to_owned();
    }
    let mut text = String::new();
    for piece in shown(&mended(source)) {
        match piece {
            Piece::Text(words, _) => text += &words,
            Piece::Open(Element::Inline) | Piece::Close(Element::Inline) => {}
            _ => text.push(' '),
        }
    }
    text
}

/// A page, with a line for each block, a tab between the cells of a row, and headings as Markdown has them.
pub(super) fn page(source: &str) -> Print {
    if !source.contains(['<', '&']) {
        return Print {
            text: source.to_owned(),
            lines: SourceLines::default(),
        };
    }
    let source = mended(source);
    let mut layout = Layout::default();
    let mut counted = 0;
    let mut source_line = 0;
    for piece in shown(&source) {
        match piece {
            Piece::Open(element) => layout.open(element),
            Piece::Close(element) => layout.close(element),
            Piece::Text(words, start) => {
                let start = source.floor_char_boundary(start).max(counted);
                source_line += source[counted..start].matches('\n').count();
                counted = start;
                layout.write(&words, source_line);
            }
        }
    }
    Print {
        text: layout.text,
        lines: SourceLines(layout.source_lines),
    }
}

#[derive(Default)]
struct Layout {
    text: String,
    source_lines: Vec<usize>,
    line: usize,
    /// The first mark of the line that is being written.
    first_mark: Option<char>,
    open_tables: usize,
    row_has_cell: bool,
    in_heading: bool,
    in_preformatted: bool,
}

impl Layout {
    fn open(&mut self, element: Element) {
        match element {
            Element::Table => self.open_tables += 1,
            Element::Row => self.row_has_cell = false,
            Element::Cell if self.row_has_cell => self.text.push('\t'),
            Element::Cell => self.row_has_cell = true,
            Element::Heading => self.in_heading = true,
            Element::Preformatted => self.in_preformatted = true,
            _ => {}
        }
        self.part(element);
        if element == Element::Heading {
            self.text += "# ";
        }
    }

    fn close(&mut self, element: Element) {
        match element {
            Element::Table => self.open_tables = self.open_tables.saturating_sub(1),
            Element::Heading => self.in_heading = false,
            Element::Preformatted => self.in_preformatted = false,
            _ => {}
        }
        self.part(element);
    }

    /// Sets an element apart from the text beside it.
    fn part(&mut self, element: Element) {
        match element {
            Element::Hidden | Element::Inline | Element::Cell => {}
            Element::Bold | Element::Superscript => self.space(),
            // A row of a wiki's table must stay on one line.
            _ if self.first_mark == Some('|') => self.space(),
            _ => self.end_line(),
        }
    }

    fn space(&mut self) {
        if !self.text.ends_with(char::is_whitespace) {
            self.text.push(' ');
        }
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.line += 1;
        self.first_mark = None;
    }

    fn write(&mut self, words: &str, mut source_line: usize) {
        let is_reflowed = (self.in_heading || self.open_tables > 0) && !self.in_preformatted;
        for mark in words.chars() {
            source_line += usize::from(mark == '\n');
            if is_reflowed && mark.is_ascii_whitespace() {
                self.space();
            } else if mark == '\n' {
                self.end_line();
            } else {
                self.text.push(mark);
            }
            if self.first_mark.is_none() && !mark.is_whitespace() {
                self.first_mark = Some(mark);
                self.source_lines.resize(self.line + 1, source_line);
            }
        }
    }
}

/// The source, with what a browser would misread in scraped or typed text put right: a dash that has lost its
/// semicolon, and a `<` that opens no tag, which would hide all that follows it.
fn mended(source: &str) -> String {
    let source = source.replace("&mdash;", "—").replace("&mdash", "—");
    let mut pieces = source.split('<');
    let mut mended = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_tag = match piece.split_once('>') {
            Some((inside, _)) => inside.contains('=') || !inside.trim_end().contains('\n'),
            None => piece.contains("=\""),
        };
        let is_markup = is_tag || piece.starts_with('!');
        mended += if is_markup { "<" } else { "&lt;" };
        mended += piece;
    }
    mended
}

/// The tags and the text, without scripts and without the letters of a book, as in `kukri<sup>UE</sup>`.
fn shown(source: &str) -> impl Iterator<Item = Piece> {
    let mut inside = Element::Inline;
    let piece = move |event: CallbackEvent<'_>, span: Span<usize>| match event {
        CallbackEvent::OpenStartTag { name } => {
            inside = Element::named(name);
            Some(Piece::Open(inside))
        }
        CallbackEvent::EndTag { name } => {
            inside = Element::Inline;
            Some(Piece::Close(Element::named(name)))
        }
        CallbackEvent::String { value } => {
            let is_book =
                inside == Element::Superscript && value.iter().all(u8::is_ascii_alphabetic);
            if is_book || inside == Element::Hidden {
                return None;
            }
            Some(Piece::Text(
                String::from_utf8_lossy(value).into_owned(),
                span.start,
            ))
        }
        _ => None,
    };
    let mut emitter = CallbackEmitter::new(piece);
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(source, emitter).flatten()
}
