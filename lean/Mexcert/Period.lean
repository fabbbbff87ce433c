import Mexcert.Known
import Mexcert.Period.Mex
import Mexcert.Period.Progression

/-!
# Evidence `period`

The first values of an octal game are checked. If there are enough of them, the theorem of Guy and Smith gives the rest.
A table of an octal game comes here too, as values that are too few for that.
-/
namespace Mexcert

structure Period where
  digits : List Nat
  /-- The value of each heap below `start + period` is in the lowest `bits` bits of this. -/
  first : Nat → Nat
  bits : Nat
  start : Nat
  period : Nat
  /-- So many values are checked. -/
  count : Nat

namespace Period

/-- The entries of a number, from its lowest bits on. -/
def unpack (packed bits place : Nat) : Nat := packed >>> (place * bits)

variable (evidence : Period)

def value (n : Nat) : Nat :=
  let place := bif n.blt evidence.start then n else evidence.start + (n - evidence.start) % evidence.period
  evidence.first place % 2 ^ evidence.bits

def check : Bool :=
  Octal.descends evidence.digits && Octal.checkMex evidence.digits evidence.value (2 ^ evidence.bits) evidence.count

structure Checked : Prop where
  descends : Octal.descends evidence.digits
  window n : n < evidence.count → Octal.IsMex evidence.digits evidence.value n

def isComplete : Bool :=
  1 ≤ evidence.start ∧ 1 ≤ evidence.period ∧
    2 * evidence.start + 2 * evidence.period + evidence.digits.length ≤ evidence.count

def known : Known
  | [.ofNat n] => bif n.blt evidence.count || evidence.isComplete then some (.grundy (evidence.value n)) else none
  | _ => none

/-- One heap that has the value of all those in the progression. -/
def like : List (Option Progression) → Option (List Int)
  | [some ⟨.ofNat first, .ofNat step⟩] =>
    if step = 0 ∨ (evidence.isComplete ∧ evidence.start ≤ first ∧ step % evidence.period = 0) then
      some [first] else none
  | _ => none

/-- The heaps below `low` are tried all at once, those from there up to `threshold` one by one, and the others in the
residue classes of `stride`. -/
def holdsTest (claim : Claim) (params : List Int) (low threshold stride : Nat) : Bool :=
  let domain := Progression.domain evidence.known.oracle evidence.like
  let holdsOn (first step : Int) :=
    let env := some ⟨first, step⟩ :: params.map domain.number
    (Formula.all claim.covers).evaluate (Progression.domain .empty fun _ => none) env == some false ||
      claim.whole.evaluate domain env == some true
  claim.free == 1 && 0 < stride && holdsOn (low - 1) (-1) &&
    (List.range' low (threshold - low)).all (holdsOn · 0) && (List.range' threshold stride).all (holdsOn · stride)

variable {evidence} {claim : Claim} {params : List Int}

theorem value_periodic {n} (times : Nat) (late : evidence.start ≤ n) :
    evidence.value (n + evidence.period * times) = evidence.value n := by
  simp [value, Bool.cond_eq_ite, Nat.not_lt.2 late, show ¬ n + evidence.period * times < evidence.start by omega,
    Nat.sub_add_comm late]

theorem Checked.atOnce (h : evidence.check = true) : evidence.Checked :=
  have ⟨descends, checked⟩ := Bool.and_eq_true_iff.1 h
  ⟨descends, fun _ => Octal.checkMex_sound (fun _ => Nat.mod_lt _ (Nat.two_pow_pos _)) checked⟩

theorem sound {rules} (isOctal : decide (rules = Octal.rules evidence.digits) = true) (checked : evidence.Checked) :
    evidence.known.oracle.Sound (rules.model params) := by
  cases of_decide_eq_true isOctal
  obtain ⟨descends, window⟩ := checked
  refine Known.Right.sound fun at_ value found => ?_
  unfold known at found
  split at found
  next n =>
    simp only [Bool.cond_eq_ite, Option.ite_none_right_eq_some, Bool.or_eq_true, Nat.blt_eq, isComplete,
      decide_eq_true_eq, Option.some.injEq] at found
    obtain ⟨covered, rfl⟩ := found
    refine ⟨rfl, Octal.grundy_of_mex descends fun m _ => ?_⟩
    rcases covered with counted | ⟨positive, long, enough⟩
    · exact window _ (by omega)
    · exact Octal.mex_of_period positive long (fun _ late => by simpa using value_periodic 1 late)
        (fun _ _ => window _ (by omega)) m
  next => cases found

private theorem known_like {i arguments x y} (all : AllFit (Progression.Fits i) arguments x)
    (h : evidence.like arguments = some y) :
    evidence.known y = evidence.known x := by
  unfold like at h
  split at h
  next first step =>
    obtain _ | ⟨fits, _ | _⟩ := all
    obtain ⟨alike, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 h
    rw [fits _ rfl]
    show evidence.known [.ofNat first] = evidence.known [.ofNat (first + step * i)]
    rcases alike with rfl | ⟨complete, late, divides⟩
    · simp
    · obtain ⟨times, rfl⟩ := Nat.dvd_of_mod_eq_zero divides
      simp only [known, complete, Bool.or_true, Nat.mul_assoc, value_periodic _ late]
  next => cases h

theorem holds {low threshold stride} (sound : evidence.known.oracle.Sound (claim.rules.model params))
    (h : evidence.holdsTest claim params low threshold stride = true) : claim.Holds params := by
  simp only [holdsTest, Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq, List.all_eq_true, Bool.or_eq_true] at h
  obtain ⟨⟨⟨⟨free, positive⟩, negative⟩, early⟩, late⟩ := h
  refine Claim.holds_iff.2 fun x sized covered => ?_
  obtain ⟨n, rfl⟩ := List.length_eq_one_iff.1 (sized.trans free)
  have holdsOn {first step} (i : Nat) (member : n = first + step * i) := by
    have domain := Progression.domain_sound i (like := evidence.like)
      (fun all similar _ => by simp only [Known.oracle, known_like all similar, and_self]) sound
    have plain := Progression.domain_sound i (like := fun _ => none) (fun _ => nofun) (Oracle.empty_sound .plain)
    have env : AllFit (Progression.Fits i) (some ⟨first, step⟩ :: _) (n :: params) :=
      .cons (fun _ same => Option.some.inj same ▸ member) (.map domain.number params)
    exact fun tested => (claim.whole.evaluate_agrees domain env).of_true <|
      Or.resolve_left tested (((Formula.all claim.covers).evaluate_agrees plain env).of_false · covered)
  by_cases isLow : n < low
  · exact holdsOn (low - 1 - n).toNat (by omega) negative
  · obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le (show 0 ≤ n by omega)
    by_cases isEarly : n < threshold
    · exact holdsOn 0 (by simp) (early n (List.mem_range'_1.2 (by omega)))
    · have := Nat.mod_lt (n - threshold) positive
      have := Nat.mod_add_div (n - threshold) stride
      refine holdsOn ((n - threshold) / stride) ?_
        (late (threshold + (n - threshold) % stride) (List.mem_range'_1.2 (by omega)))
      exact congrArg Int.ofNat
        (show n = threshold + (n - threshold) % stride + stride * ((n - threshold) / stride) by omega)

end Period
end Mexcert
