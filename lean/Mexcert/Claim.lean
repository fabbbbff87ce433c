import Mexcert.Listing
import Mexcert.Rules

/-! # A claim as data, and how its cases add up -/
namespace Mexcert

/-- `∀ x y z, property [x, y, z]`, and likewise for other lengths. -/
def forTuples : Nat → (List Int → Prop) → Prop
  | 0, property => property []
  | length + 1, property => ∀ x, forTuples length fun rest => property (x :: rest)

@[simp] theorem forTuples_iff {length property} : forTuples length property ↔ ∀ x, x.length = length → property x := by
  induction length generalizing property with
  | zero => simp [forTuples]
  | succ length ih =>
    simp only [forTuples, ih]
    exact ⟨fun | h, x :: rest, sized => h x rest (by simpa using sized), fun h _ _ sized => h _ (by simp [sized])⟩

/-- The environment of `admits` holds the parameters. That of the other formulas has the free variables before them. -/
structure Claim where
  rules : Rules
  params : Nat
  admits : List Formula
  free : Nat
  covers : List Formula
  /-- These say that the outcomes and values which the body consults exist. -/
  guards : List Formula
  body : Formula

namespace Claim
variable (claim : Claim) (params : List Int)

def Admits : Prop := params.length = claim.params ∧ (Formula.all claim.admits).holds .plain params

/-- The property holds at all parameter values that the claim ranges over. -/
def Always (property : List Int → Prop) : Prop :=
  forTuples claim.params fun params => assuming claim.admits params (property params)

def BodyAt (x : List Int) : Prop := claim.body.holds (claim.rules.model params) (x ++ params)

def Holds : Prop :=
  forTuples claim.free fun x => assuming claim.covers (x ++ params) <|
    besides claim.guards (claim.rules.model params) (x ++ params) (claim.BodyAt params x)

def Fails : Prop := ¬ claim.Holds params

def FailsAt (x : List Int) : Prop :=
  besides claim.covers .plain (x ++ params) <|
    besides claim.guards (claim.rules.model params) (x ++ params) (¬ claim.BodyAt params x)

/-- The guards and the body. -/
def whole : Formula := .and (.all claim.guards) claim.body

/-- The guards, and that the body is false. -/
def opposite : Formula := .and (.all claim.guards) (.not claim.body)

variable {claim params}

theorem holds_iff : claim.Holds params ↔ ∀ x : List Int, x.length = claim.free →
    (Formula.all claim.covers).holds .plain (x ++ params) →
      claim.whole.holds (claim.rules.model params) (x ++ params) := by
  simp [Holds, whole, BodyAt]

theorem failsAt_iff {x} : claim.FailsAt params x ↔
    (Formula.all claim.covers).holds .plain (x ++ params) ∧
      claim.opposite.holds (claim.rules.model params) (x ++ params) := by
  simp [FailsAt, opposite, BodyAt]

theorem FailsAt.fails {x} (h : claim.FailsAt params x) (sized : x.length = claim.free) : claim.Fails params := by
  have ⟨covered, _, fails⟩ := failsAt_iff.1 h
  exact fun holds => fails (holds_iff.1 holds x sized covered).2

/-! ## Cases -/

variable {property : List Int → Prop}

theorem always_iff : claim.Always property ↔ ∀ params, claim.Admits params → property params := by
  simp [Always, Admits]

/-- The property holds at each of these parameter values. -/
def AtEach (property : List Int → Prop) (cases : List (List Int)) : Prop := ∀ params ∈ cases, property params

theorem AtEach.nil : AtEach property [] := nofun

theorem AtEach.cons {cases} (head : property params) (tail : AtEach property cases) :
    AtEach property (params :: cases) :=
  List.forall_mem_cons.2 ⟨head, tail⟩

theorem always_of_general {cases} (fixed : AtEach property cases)
    (general : ∀ params, claim.Admits params → params ∉ cases → property params) : claim.Always property :=
  always_iff.2 fun params admitted => (Classical.em (params ∈ cases)).elim (fixed params) (general params admitted)

theorem always_of_listing {cases} (fixed : AtEach property cases)
    (listed : testAll (.all claim.admits) [] cases.contains claim.params = true) : claim.Always property :=
  always_iff.2 fun params ⟨sized, admitted⟩ =>
    fixed params (List.contains_iff_mem.1 (testAll_sound (sized ▸ listed) (by rwa [List.append_nil])))

/-- The tuples differ in some place. -/
def Unlike (left right : List Int) : Prop := anyOf (List.zipWith (· ≠ ·) left right)

/-- The property holds at all parameter values that the claim ranges over, but these. -/
def AlwaysBut (claim : Claim) (cases : List (List Int)) (property : List Int → Prop) : Prop :=
  claim.Always fun params => cases.foldr (Unlike params · → ·) (property params)

theorem alwaysBut_of_general {cases} (general : ∀ params, claim.Admits params → params ∉ cases → property params) :
    claim.AlwaysBut cases property := by
  refine always_iff.2 fun params admitted => ?_
  have notUnlike : ¬ Unlike params params := by simp [Unlike, -eq_iff_iff]
  replace general := general params admitted
  induction cases with
  | nil => exact general nofun
  | cons first rest ih =>
    exact fun unlike => ih fun new =>
      general (List.not_mem_cons_of_ne_of_not_mem (fun same => notUnlike (same ▸ unlike)) new)

def admitsTest (claim : Claim) (params : List Int) : Bool :=
  params.length == claim.params && (Formula.all claim.admits).test .empty params == some true

theorem not_always (admitted : claim.admitsTest params = true) (fails : ¬ property params) :
    ¬ claim.Always property := by
  simp only [admitsTest, Bool.and_eq_true, beq_iff_eq] at admitted
  exact fun always => fails <| always_iff.1 always params
    ⟨admitted.1, (Formula.test_agrees (Oracle.empty_sound _) _ _).of_true admitted.2⟩

/-! ## Reaching the goal by evaluation -/

def holdsTest (claim : Claim) (params : List Int) (oracle : Oracle) : Bool :=
  testAll (.all claim.covers) params (fun x => claim.whole.test oracle (x ++ params) == some true) claim.free

def failsTest (claim : Claim) (params : List Int) (oracle : Oracle) (x : List Int) : Bool :=
  (Formula.all claim.covers).test .empty (x ++ params) == some true &&
    claim.opposite.test oracle (x ++ params) == some true

variable {oracle : Oracle}

theorem holds_of_test (sound : oracle.Sound (claim.rules.model params)) (h : claim.holdsTest params oracle = true) :
    claim.Holds params :=
  holds_iff.2 fun _ sized covered =>
    (Formula.test_agrees sound _ _).of_true
      (eq_of_beq (testAll_sound (test := fun x => claim.whole.test oracle (x ++ params) == some true)
        (sized ▸ h) covered))

theorem failsAt_of_test {x} (sound : oracle.Sound (claim.rules.model params))
    (h : claim.failsTest params oracle x = true) :
    claim.FailsAt params x := by
  simp only [failsTest, Bool.and_eq_true, beq_iff_eq] at h
  exact failsAt_iff.2 ⟨(Formula.test_agrees (Oracle.empty_sound _) _ _).of_true h.1,
    (Formula.test_agrees sound _ _).of_true h.2⟩

end Claim
end Mexcert
