/-!
# The loops that check a long period

A long period takes thousands of millions of steps, which is too many for Lean's interpreter. So Lake compiles this
file to machine code, for the packages that import it. `Mexcert/Period/Rare.lean` proves it sound.
-/
namespace Mexcert.Octal

/-- The Grundy values of the first heaps of an octal game, with hints that spare most splits. -/
structure Listed where
  values : Array Nat
  /-- Each value is below this. -/
  width : Nat
  /-- The places of the bits whose parity tells common values from rare ones. -/
  mask : List Nat
  /-- The size of the heap counts in that parity too. -/
  alternating : Bool
  /-- The parity of a heap that is not rare. -/
  usual : Bool

namespace Listed
variable (listed : Listed)

def parity (heap value : Nat) : Bool :=
  listed.mask.foldr (fun place odd => value.testBit place ^^ odd) (listed.alternating && heap % 2 == 1)

def rareHeaps : Array Nat :=
  (Array.range listed.values.size).filter fun heap => listed.parity heap (listed.values.getD heap 0) != listed.usual

/-- Marks the value of each split of `left` tokens that has one of these parts. -/
def markSplits (values : Array Nat) (left : Nat) (parts : Array Nat) (seen : Array Nat) : Array Nat :=
  parts.foldl (init := seen) fun seen part =>
    if 0 < part ∧ part < left then seen.setIfInBounds (values.getD part 0 ^^^ values.getD (left - part) 0) 1 else seen

def hasAllBelow (seen : Array Nat) : Nat → Bool
  | 0 => true
  | value + 1 => seen.getD value 0 == 1 && hasAllBelow seen value

/-- Tries the splits a batch at a time, until all smaller values have been seen. -/
def reachesAllBelow (values : Array Nat) (lefts : List Nat) (value : Nat) : List (Array Nat) → Array Nat → Bool
  | [], seen => hasAllBelow seen value
  | parts :: later, seen =>
    hasAllBelow seen value ||
      reachesAllBelow values lefts value later (lefts.foldl (fun seen left => markSplits values left parts seen) seen)

/-- The parts of splits from `start` on, in batches that grow. -/
def batches (limit : Nat) : (fuel start : Nat) → List (Array Nat)
  | 0, _ => []
  | fuel + 1, start =>
    let size := 32 + start / 8
    if start ≤ limit then Array.range' start size :: batches limit fuel (start + size) else []

/-- The numbers of tokens that the moves with this bit in their digit leave of the heap. -/
def lefts (digits : List Nat) (bit heap : Nat) : List Nat :=
  (List.range digits.length).filterMap fun taken =>
    if (digits.getD taken 0).testBit bit ∧ taken ≤ heap then some (heap - taken) else none

/-- The heaps that a move which does not split can leave. -/
def singles (digits : List Nat) (heap : Nat) : List Nat :=
  (lefts digits 0 heap).filter (· == 0) ++ (lefts digits 1 heap).filter (· != 0)

/-- The parts that a split needs if it is to have this value. Two heaps that are not rare have an even parity
together. -/
def suspects (rare : Array Nat) (left value : Nat) : Array Nat :=
  if listed.parity left value then rare else Array.range left

def checkHeap (digits : List Nat) (rare : Array Nat) (batches : List (Array Nat)) (heap : Nat) : Bool :=
  let value := listed.values.getD heap 0
  let splits := lefts digits 2 heap
  let seen := (singles digits heap).foldl (fun seen left => seen.setIfInBounds (listed.values.getD left 0) 1)
    (Array.replicate listed.width 0)
  let seen := splits.foldl (fun seen left => markSplits listed.values left (listed.suspects rare left value) seen) seen
  seen.getD value 1 != 1 && reachesAllBelow listed.values splits value batches seen

def check (digits : List Nat) : Bool :=
  let rare := listed.rareHeaps
  let batches := batches (listed.values.size / 2) listed.values.size 1
  (Array.range listed.values.size).all (listed.checkHeap digits rare batches)

end Listed

/-- Reads numbers of so many digits in base 32, each a character from `0` on. Line breaks do not count. -/
def decode (digits : Nat) (text : String) : Array Nat :=
  let read := text.toUTF8.data.filter (48 ≤ ·)
  (Array.range (read.size / digits)).map fun place =>
    read.foldl (fun value digit => 32 * value + (digit.toNat - 48)) 0 (place * digits) (place * digits + digits)

end Mexcert.Octal
