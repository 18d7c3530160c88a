//! Taking print out of what it arrives in: HTML, Markdown, forum tags, and a PDF's typography.

mod forum;
mod html;
mod markdown;
mod typography;

/// The plain text of a file, which may have more lines or fewer than the file has. A heading starts with `# `.
pub(super) struct Print {
    pub text: String,
    pub lines: SourceLines,
}

/// For each line of a text, the line of the file that it came from. Both count from 0.
#[derive(Default)]
pub(super) struct SourceLines(Vec<usize>);

impl SourceLines {
    /// Such as `line 7`.
    pub fn place(&self, line: usize) -> String {
        let source = self.0.get(line).or(self.0.last());
        format!("line {}", source.unwrap_or(&line) + 1)
    }
}

/// A whole file. A note's front matter is left out.
pub(super) fn page(source: &str) -> Print {
    let page = html::page(&markdown::without_front_matter(source));
    let text = markdown::text(&forum::text(&page.text));
    Print {
        text: typography::plain(&text),
        ..page
    }
}

/// A cell or a value. Lines and tabs stay where they were.
pub(super) fn plain(source: &str) -> String {
    let text = forum::text(&html::inline(source));
    // Only links and escapes are looked for, since a value that starts with `-` or `#` is no list or heading.
    if text.contains(['[', '\\']) {
        return typography::plain(&markdown::text(&text));
    }
    typography::plain(&text)
}
