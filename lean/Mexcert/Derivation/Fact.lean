import Mexcert.Derivation.Polynomial

/-!
# Facts, and the rule `resolve`

A fact is built from literals. Literal `2 n` says that inequality `n` holds, and `2 n + 1` that it does not. The rule
`resolve` is plain unit propagation, on a set of true literals that is kept in the bits of a number.
-/
namespace Mexcert

inductive Fact
  | truth (value : Bool)
  | literal (literal : Nat)
  | and (a b : Fact)
  | or (a b : Fact)
  /-- The fact comes from an `all`, at this value. -/
  | at (value : Polynomial) (fact : Fact)
  /-- The fact comes from an `exists`, and this atom is the witness. -/
  | named (atom : Nat) (fact : Fact)
  /-- The fact comes from a disjunction with `count` parts before its last, and this atom is the place of a true one.
  Either `elsewhere` holds of the atom, or `here` of the part at this place. -/
  | split (atom count place : Nat) (elsewhere here : Fact)

namespace Fact

@[simp] def holds (isTrue : Nat → Prop) : Fact → Prop
  | truth value => value = true
  | literal number => isTrue number
  | and a b => a.holds isTrue ∧ b.holds isTrue
  | or a b | split _ _ _ a b => a.holds isTrue ∨ b.holds isTrue
  | «at» _ fact | named _ fact => fact.holds isTrue

def isRefuted (known : Nat) : Fact → Bool
  | truth value => !value
  | literal number => ((known.shiftRight (number.xor 1)).land 1).beq 1
  | and a b => a.isRefuted known || b.isRefuted known
  | or a b | split _ _ _ a b => a.isRefuted known && b.isRefuted known
  | «at» _ fact | named _ fact => fact.isRefuted known

/-- The literals that are known once the fact is, or `none` if that is absurd. -/
def assume (known : Nat) : Fact → Option Nat
  | truth value => bif value then some known else none
  | literal number => bif (literal number).isRefuted known then none else some (known.lor (Nat.shiftLeft 1 number))
  | and a b => (a.assume known).bind fun known => b.assume known
  | or a b | split _ _ _ a b =>
    bif a.isRefuted known then b.assume known else bif b.isRefuted known then a.assume known else some known
  | «at» _ fact | named _ fact => fact.assume known

/-- The negations of the literals of a clause. Anything else gives nothing to assume. -/
def denials : Fact → Option Nat
  | truth false => some 0
  | or (literal number) rest => rest.denials.map (·.lor (Nat.shiftLeft 1 (number.xor 1)))
  | _ => none

/-- The facts with these numbers contradict the known literals. -/
def absurd (facts : Nat → Option Fact) : List Nat → (known : Nat) → Bool
  | [], _ => false
  | number :: rest, known => (facts number).any fun fact => (fact.assume known).all (absurd facts rest)

def AllTrue (isTrue : Nat → Prop) (known : Nat) : Prop := ∀ literal, known.testBit literal → isTrue literal

def Opposed (isTrue : Nat → Prop) : Prop := ∀ literal, isTrue (literal ^^^ 1) ↔ ¬ isTrue literal

variable {isTrue : Nat → Prop} {known : Nat} {fact : Fact}

theorem AllTrue.add {number} (all : AllTrue isTrue known) (new : isTrue number) :
    AllTrue isTrue (known.lor (Nat.shiftLeft 1 number)) := by
  intro other (member : (known ||| 1 <<< number).testBit other)
  simp only [Nat.testBit_or, Nat.one_shiftLeft, Nat.testBit_two_pow, Bool.or_eq_true, decide_eq_true_eq] at member
  exact member.elim (all other) (· ▸ new)

theorem isRefuted_sound (opposed : Opposed isTrue) (all : AllTrue isTrue known) (h : fact.isRefuted known) :
    ¬ fact.holds isTrue := by
  induction fact with
  | literal number =>
    have bit : known >>> (number ^^^ 1) &&& 1 = 1 := Nat.eq_of_beq_eq_true h
    exact (opposed number).1 (all _ (by rw [Nat.testBit, Nat.and_comm, bit]; rfl))
  | _ => simp_all [isRefuted] <;> grind

theorem assume_sound (opposed : Opposed isTrue) (all : AllTrue isTrue known) (holds : fact.holds isTrue) :
    ∃ more, fact.assume known = some more ∧ AllTrue isTrue more := by
  induction fact generalizing known with
  | truth value => exact ⟨known, by simp_all [assume], all⟩
  | literal number =>
    have open_ := Bool.eq_false_iff.2 (isRefuted_sound opposed all · holds)
    exact ⟨_, by rw [assume, open_, cond_false], all.add holds⟩
  | and a b first second =>
    obtain ⟨between, assumed, all⟩ := first all holds.1
    simpa only [assume, assumed, Option.bind_some] using second all holds.2
  | or a b first second | split _ _ _ a b first second =>
    rw [assume]
    cases left : a.isRefuted known
    · cases right : b.isRefuted known
      · exact ⟨known, rfl, all⟩
      · exact first all (holds.resolve_right (isRefuted_sound opposed all right))
    · exact second all (holds.resolve_left (isRefuted_sound opposed all left))
  | «at» _ _ ih | named _ _ ih => exact ih all holds

theorem denials_sound (opposed : Opposed isTrue) (h : fact.denials = some known) (fails : ¬ fact.holds isTrue) :
    AllTrue isTrue known := by
  fun_induction denials generalizing known with
  | case1 => cases h; simp [AllTrue]
  | case2 number rest ih =>
    obtain ⟨later, denied, rfl⟩ := Option.map_eq_some_iff.1 h
    exact (ih denied (fails <| .inr ·)).add ((opposed number).2 (fails <| .inl ·))
  | case3 => cases h

theorem absurd_sound {facts numbers} (opposed : Opposed isTrue)
    (right : ∀ number fact, facts number = some fact → fact.holds isTrue) (h : absurd facts numbers known) :
    ¬ AllTrue isTrue known := by
  induction numbers generalizing known with
  | nil => cases h
  | cons number rest ih =>
    intro all
    obtain ⟨fact, found, later⟩ := (Option.any_eq_true ..).1 h
    obtain ⟨more, assumed, all⟩ := assume_sound opposed all (right _ _ found)
    exact ih (by rwa [assumed] at later) all

end Fact
end Mexcert
