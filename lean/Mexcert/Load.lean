import Lean.Elab.Term

/-!
# Two ways past the elaborator

Each only proposes a term. The kernel checks it like any other, so nothing here is trusted.
-/
namespace Mexcert
open Lean Elab

/-- Halving reads a numeral of many thousands of digits much faster than `String.toNat!` does. -/
private def readNumeral (digits : ByteArray) : (depth start stop : Nat) → Nat
  | 0, start, stop => digits.foldl (fun value digit => 10 * value + (digit.toNat - 48)) 0 start stop
  | depth + 1, start, stop =>
    let middle := (start + stop) / 2
    readNumeral digits depth start middle * 10 ^ (stop - middle) + readNumeral digits depth middle stop

/-- `data% "..."` builds a term from a list of nodes, which is much faster than elaborating it as text. A node ends with
`;`, and is a constant, `#` and a numeral, or the places of an earlier node and of its arguments. The last node is the
term. -/
elab "data% " text:str : term => do
  let mut nodes : Array Expr := #[]
  for node in text.getString.splitOn ";" do
    let words := (node.replace "\n" " ").splitOn " " |>.filter (· != "")
    match words with
    | [] => pure ()
    | ["#", numeral] =>
      let digits := numeral.toUTF8
      nodes := nodes.push (mkRawNatLit (readNumeral digits (digits.size / 16).log2 0 digits.size))
    | [name] =>
      let constant ← getConstInfo name.toName
      nodes := nodes.push (.const constant.name (constant.levelParams.map fun _ => .zero))
    | head :: arguments =>
      nodes := nodes.push (arguments.foldl (fun applied place => .app applied nodes[place.toNat!]!) nodes[head.toNat!]!)
  return nodes.back!

/-- `unfolded% proof` leaves it to the kernel to see that the type of the proof unfolds to the expected one. -/
elab "unfolded% " proof:ident : term <= expected => do
  Meta.mkExpectedTypeHint (← Term.elabTerm proof none) expected

end Mexcert
