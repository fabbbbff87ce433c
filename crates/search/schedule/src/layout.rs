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

pub(crate) fn write(certificate: &Certificate) -> Vec<u8> {
    let compact = serde_json::to_vec(certificate).expect("a certificate has only strings as keys");
    let containers = containers(&compact);
    let mut out = Vec::with_capacity(compact.len() + compact.len() / 4);
    let (mut at, mut index, mut depth) = (0, 0, 0);
    while let Some(&byte) = compact.get(at) {
        let mut end = at + 1;
        match byte {
            b'[' | b'{' => {
                let container = &containers[index];
                let whole = &compact[at..container.end];
                // The statement is read line by line, however short it is.
                let is_short = whole.len() <= SHORT
                    && !whole.starts_with(b"{\"source\"")
                    && !out.ends_with(b"\"source\": ");
                if is_short || container.numeric {
                    (end, index) = (container.end, container.next);
                    if is_short {
                        spaced(whole, &mut out)
                    } else {
                        wrapped(whole, &mut out)
                    }
                } else {
                    (index, depth) = (index + 1, depth + 1);
                    out.push(byte);
                    new_line(depth, &mut out);
                }
            }
            b']' | b'}' => {
                depth -= 1;
                new_line(depth, &mut out);
                out.push(byte);
            }
            b',' => {
                out.push(byte);
                new_line(depth, &mut out);
            }
            _ => {
                end = token_end(&compact, at);
                spaced(&compact[at..end], &mut out);
            }
        }
        at = end;
    }
    out.push(b'\n');
    out
}

/// In the order of their starts.
fn containers(json: &[u8]) -> Vec<Container> {
    let (mut containers, mut open) = (Vec::new(), Vec::new());
    let (mut at, mut last_string) = (0, 0);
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

fn new_line(depth: usize, out: &mut Vec<u8>) {
    out.push(b'\n');
    out.resize(out.len() + 2 * depth, b' ');
}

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
