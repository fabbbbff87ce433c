//! Lays a certificate's JSON out for an editor: what fits on a line stays on one, so that a table reads row by row.

use mexcheck::certificate::Certificate;

/// The longest value, in compact form, that is kept on one line.
const SHORT: usize = 100;
/// Where a long array of numbers is wrapped.
const WIDTH: usize = 116;

/// An array or an object.
struct Container {
    end: usize,
    /// It holds only numbers and arrays of them.
    numeric: bool,
    /// How many containers start before its end.
    next: usize,
}

/// Goes through compact JSON, and writes it out with line breaks.
struct Writer<'a> {
    json: &'a [u8],
    at: usize,
    containers: Vec<Container>,
    /// The index of the next container to start.
    next_container: usize,
    depth: usize,
    out: Vec<u8>,
}

pub(crate) fn write(certificate: &Certificate) -> Vec<u8> {
    let json = serde_json::to_vec(certificate).expect("a certificate has only strings as keys");
    let mut writer = Writer {
        json: &json,
        at: 0,
        containers: containers(&json),
        next_container: 0,
        depth: 0,
        out: Vec::with_capacity(json.len() + json.len() / 4),
    };
    while let Some(byte) = json.get(writer.at) {
        match byte {
            b'[' | b'{' => writer.open_container(),
            b']' | b'}' => {
                writer.depth -= 1;
                writer.new_line();
                writer.copy_token();
            }
            b',' => {
                writer.copy_token();
                writer.new_line();
            }
            b':' => {
                writer.copy_token();
                writer.out.push(b' ');
            }
            _ => writer.copy_token(),
        }
    }
    writer.out.push(b'\n');
    writer.out
}

impl Writer<'_> {
    /// A short or numeric container is written whole. Any other gets a line for each item.
    fn open_container(&mut self) {
        let Container { end, numeric, next } = self.containers[self.next_container];
        let whole = &self.json[self.at..end];
        // The statement is read line by line, however short it is.
        let is_source = whole.starts_with(b"{\"source\"") || self.out.ends_with(b"\"source\": ");
        if whole.len() <= SHORT && !is_source {
            spaced(whole, &mut self.out);
        } else if numeric {
            wrapped(whole, &mut self.out);
        } else {
            self.next_container += 1;
            self.depth += 1;
            self.copy_token();
            return self.new_line();
        }
        self.at = end;
        self.next_container = next;
    }

    fn copy_token(&mut self) {
        let end = token_end(self.json, self.at);
        self.out.extend_from_slice(&self.json[self.at..end]);
        self.at = end;
    }

    fn new_line(&mut self) {
        self.out.push(b'\n');
        self.out.resize(self.out.len() + 2 * self.depth, b' ');
    }
}

/// In the order of their starts.
fn containers(json: &[u8]) -> Vec<Container> {
    let mut containers = Vec::new();
    // The index and the start of each container that has not ended yet.
    let mut open = Vec::new();
    let mut last_string = 0;
    let mut at = 0;
    while let Some(&byte) = json.get(at) {
        match byte {
            b'"' => last_string = at,
            b'[' | b'{' => {
                open.push((containers.len(), at));
                containers.push(Container {
                    end: at,
                    numeric: false,
                    next: 0,
                });
            }
            b']' | b'}' => {
                let (index, start) = open.pop().expect("serde_json closes only what it opened");
                containers[index] = Container {
                    end: at + 1,
                    numeric: last_string < start,
                    next: containers.len(),
                };
            }
            _ => {}
        }
        at = token_end(json, at);
    }
    containers
}

/// Past the string that starts here, or past any other byte.
fn token_end(json: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while json[start] == b'"' && json[at] != b'"' {
        at += if json[at] == b'\\' { 2 } else { 1 };
    }
    at + usize::from(json[start] == b'"')
}

/// On one line, with a space after each comma and colon.
fn spaced(json: &[u8], out: &mut Vec<u8>) {
    let mut at = 0;
    while at < json.len() {
        let end = token_end(json, at);
        out.extend_from_slice(&json[at..end]);
        out.extend(matches!(json[at], b',' | b':').then_some(b' '));
        at = end;
    }
}

/// Bulk data, with no spaces and no indentation.
fn wrapped(mut json: &[u8], out: &mut Vec<u8>) {
    while let Some(comma) = json.iter().skip(WIDTH).position(|byte| *byte == b',') {
        let (line, rest) = json.split_at(WIDTH + comma + 1);
        out.extend_from_slice(line);
        out.push(b'\n');
        json = rest;
    }
    out.extend_from_slice(json);
}
