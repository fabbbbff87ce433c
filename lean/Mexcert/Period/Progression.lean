import Mexcert.Evaluate

/-! # Evaluating a formula on all of an arithmetic progression -/
namespace Mexcert

/-- The integers `first + step * i`, for all natural numbers `i`. -/
structure Progression where
  first : Int
  step : Int

namespace Progression

def Fits (i : Nat) (a : Option Progression) (x : Int) : Prop :=
  ∀ known, a = some known → x = known.first + known.step * i

def atMost (a : Progression) (gap : Int) (b : Progression) : Option Bool :=
  if a.first + gap ≤ b.first ∧ a.step ≤ b.step then some true
  else if b.first < a.first + gap ∧ b.step ≤ a.step then some false
  else none

def apply (operation : Operation) (a b : Progression) : Option Progression :=
  if a.step = 0 ∧ b.step = 0 then some ⟨operation.value a.first b.first, 0⟩ else
  match operation with
  | .add => some ⟨a.first + b.first, a.step + b.step⟩
  | .sub => some ⟨a.first - b.first, a.step - b.step⟩
  | .mul => if a.step = 0 ∨ b.step = 0 then some ⟨a.first * b.first, a.first * b.step + a.step * b.first⟩ else none
  | .div => if b.step = 0 ∧ b.first ≠ 0 ∧ a.step % b.first = 0 then some ⟨a.first / b.first, a.step / b.first⟩ else none
  | .mod => if b.step = 0 ∧ a.step % b.first = 0 then some ⟨a.first % b.first, 0⟩ else none
  | .min => (atMost a 0 b).map (bif · then a else b)
  | .max => (atMost a 0 b).map (bif · then b else a)
  | _ => none

/-- `like` gives an argument at which every symbol is as it is on all of the progression. -/
def domain (oracle : Oracle) (like : List (Option Progression) → Option (List Int)) : Domain (Option Progression) where
  unknown := none
  number x := some ⟨x, 0⟩
  exact a := a.bind fun a => if a.step = 0 then some a.first else none
  apply operation a b := a.bind fun a => b.bind (apply operation a)
  compare relation a b := a.bind fun a => b.bind fun b => relation.evaluate atMost a b
  function symbol arguments := ((like arguments).bind (oracle.function symbol)).map (⟨·, 0⟩)
  predicate symbol arguments := (like arguments).bind (oracle.predicate symbol)

variable {a b : Progression} (i : Nat)

theorem atMost_agrees (gap : Int) : Agrees (atMost a gap b) (a.first + a.step * i + gap ≤ b.first + b.step * i) := by
  have := @Int.mul_le_mul_of_nonneg_right a.step b.step i
  have := @Int.mul_le_mul_of_nonneg_right b.step a.step i
  fun_cases atMost <;> simp <;> omega

theorem apply_fits (operation : Operation) :
    Fits i (apply operation a b) (operation.value (a.first + a.step * i) (b.first + b.step * i)) := by
  have order := atMost_agrees (a := a) (b := b) i 0
  unfold apply
  split
  next constant => simp [Fits, constant]
  split <;> simp only [Fits, Operation.value, Option.ite_none_right_eq_some, Option.some.injEq, reduceCtorEq,
    false_imp_iff, implies_true, Option.map_eq_some_iff]
  iterate 2 rintro _ rfl; grind
  · rintro _ ⟨constant | constant, rfl⟩ <;> grind
  · rintro _ ⟨⟨constant, nonzero, divides⟩, rfl⟩
    obtain ⟨times, multiple⟩ := Int.dvd_of_emod_eq_zero divides
    simp [constant, multiple, Int.mul_assoc, Int.add_mul_ediv_left _ _ nonzero, Int.mul_ediv_cancel_left _ nonzero]
  · rintro _ ⟨⟨constant, divides⟩, rfl⟩
    obtain ⟨times, multiple⟩ := Int.dvd_of_emod_eq_zero divides
    simp [constant, multiple, Int.mul_assoc]
  iterate 2
    rintro _ ⟨isAtMost, known, rfl⟩
    have := order _ known
    cases isAtMost <;> simp at this ⊢ <;> omega

theorem domain_sound {oracle : Oracle} {like} {model : Model}
    (alike : ∀ {arguments x y}, AllFit (Fits i) arguments x → like arguments = some y →
      ∀ symbol,
        oracle.function symbol y = oracle.function symbol x ∧ oracle.predicate symbol y = oracle.predicate symbol x)
    (sound : oracle.Sound model) : (domain oracle like).Sound model (Fits i) where
  unknown := nofun
  number _ := by simp [domain, Fits]
  exact {a} _ _ fits known := by cases a <;> simp_all [domain, Fits]
  apply operation a b _ _ first second := by
    rcases a with _ | a <;> rcases b with _ | b <;> try exact fun _ known => absurd known (Option.some_ne_none _).symm
    exact first a rfl ▸ second b rfl ▸ apply_fits i operation
  compare relation a b _ _ first second := by
    rcases a with _ | a <;> rcases b with _ | b <;> try exact agrees_none
    exact first a rfl ▸ second b rfl ▸ relation.evaluate_agrees (atMost_agrees i) (atMost_agrees i)
  function symbol _ _ all _ known := by
    simp only [domain, Option.map_eq_some_iff, Option.bind_eq_some_iff] at known
    obtain ⟨_, ⟨_, similar, answer⟩, rfl⟩ := known
    simpa using sound.function ((alike all similar symbol).1 ▸ answer)
  predicate symbol _ _ all _ known := by
    obtain ⟨_, similar, answer⟩ := Option.bind_eq_some_iff.1 known
    exact sound.predicate _ _ _ ((alike all similar symbol).2 ▸ answer)

end Progression
end Mexcert
