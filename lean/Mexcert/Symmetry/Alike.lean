import Mexcert.Substitution

/-!
# Trees that differ only in the order and the grouping of their parts

This is the relation that the format reference calls having the same shape.
-/
namespace Mexcert

variable {model : Model} {env : List Int} {α : Type}

/-- The second list is the first in some order, as far as `alike` can tell. -/
def matchUp (alike : α → α → Bool) : List α → List α → Bool
  | [], right => right.isEmpty
  | a :: left, right => right.any (alike a) && matchUp alike left (right.eraseP (alike a))

theorem matchUp_sound {β : Type} {alike : α → α → Bool} {left right} (value : α → β)
    (same : ∀ {a b}, alike a b → value a = value b) (h : matchUp alike left right) :
    (left.map value).Perm (right.map value) := by
  fun_induction matchUp with
  | case1 => simp_all
  | case2 a _ right ih =>
    simp only [Bool.and_eq_true, List.any_eq_true] at h
    obtain ⟨⟨_, member, found⟩, rest⟩ := h
    obtain ⟨b, before, after, _, found, rfl, erased⟩ := List.exists_of_eraseP member found
    have later := ih rest
    rw [erased, List.map_append] at later
    rw [List.map_cons, List.map_append, List.map_cons, same found]
    exact (later.cons _).trans List.perm_middle.symm

/-! ## Terms -/

private theorem bitXor_comm (a b : Int) : a ^^^ b = b ^^^ a := by
  show bitXor a b = bitXor b a
  cases a <;> cases b <;> simp only [bitXor] <;> rw [Nat.xor_comm]

private theorem bitXor_assoc (a b c : Int) : a ^^^ b ^^^ c = a ^^^ (b ^^^ c) := by
  show bitXor (bitXor a b) c = bitXor a (bitXor b c)
  cases a <;> cases b <;> cases c <;> simp only [bitXor, Nat.xor_assoc]

private theorem bitXor_zero (a : Int) : a ^^^ 0 = a := by
  show bitXor a (.ofNat 0) = a
  cases a <;> simp only [bitXor, Nat.xor_zero]

namespace Operation

/-- A chain of it may be taken in any order and grouping. -/
def isChain : Operation → Bool
  | add | mul | min | max | xor => true
  | _ => false

def commutes : Operation → Bool
  | and | or => true
  | other => other.isChain

variable {operation : Operation}

private theorem value_comm (h : operation.commutes) (a b : Int) : operation.value a b = operation.value b a := by
  have and_comm : a &&& b = b &&& a := by
    show (a + b - (a ^^^ b)) / 2 = (b + a - (b ^^^ a)) / 2
    rw [bitXor_comm, Int.add_comm]
  cases operation with
  | add | min | max => simp only [value]; omega
  | mul => exact Int.mul_comm ..
  | xor => exact bitXor_comm ..
  | and => exact and_comm
  | or => show a + b - (a &&& b) = b + a - (b &&& a); omega
  | _ => cases h

private theorem value_assoc (h : operation.isChain) (a b c : Int) :
    operation.value (operation.value a b) c = operation.value a (operation.value b c) := by
  cases operation with
  | add | min | max => simp only [value]; omega
  | mul => exact Int.mul_assoc ..
  | xor => exact bitXor_assoc ..
  | _ => cases h

private theorem cancel (h : operation.isChain) {a b : Int} (same : ∀ c, operation.value a c = operation.value b c) : a = b := by
  cases operation with
  | add | min | max => have := same a; have := same b; simp only [value] at *; omega
  | mul => simpa [value] using same 1
  | xor => simpa only [value, bitXor_zero] using same 0
  | _ => cases h

end Operation

def Term.operands (operation : Operation) (later : List Term) : Term → List Term
  | .apply own a b => if own = operation then a.operands operation (b.operands operation later) else .apply own a b :: later
  | other => other :: later

private theorem Term.value_operands {operation : Operation} (h : operation.isChain) {term : Term} {later last} :
    ((term.operands operation later).map (·.value model env)).foldr (operation.value · ·) last =
      operation.value (term.value model env) ((later.map (·.value model env)).foldr (operation.value · ·) last) := by
  fun_induction operands <;> simp [*, Operation.value_assoc h]

private theorem Term.eq_of_operands {operation : Operation} (h : operation.isChain) {a b : Term}
    (same : ((a.operands operation []).map (·.value model env)).Perm ((b.operands operation []).map (·.value model env))) :
    a.value model env = b.value model env := by
  have commutes : operation.commutes := by cases operation <;> first | rfl | cases h
  refine Operation.cancel h fun last => ?_
  simpa [Term.value_operands h] using same.foldr_eq' (f := (operation.value · ·)) (fun x _ y _ z => by
    rw [← Operation.value_assoc h, ← Operation.value_assoc h, Operation.value_comm commutes x]) last

/-! ## Formulas -/

def Formula.operands (connective : Connective) (later : List Formula) : Formula → List Formula
  | .connect own a b =>
    if own = connective then a.operands connective (b.operands connective later) else .connect own a b :: later
  | other => other :: later

private theorem Formula.all_operands {formula : Formula} {later} :
    (∀ part ∈ formula.operands .and later, part.holds model env) ↔
      formula.holds model env ∧ ∀ part ∈ later, part.holds model env := by
  fun_induction operands <;> simp [*, and_assoc]

private theorem Formula.any_operands {formula : Formula} {later} :
    (∀ part ∈ formula.operands .or later, ¬ part.holds model env) ↔
      ¬ formula.holds model env ∧ ∀ part ∈ later, ¬ part.holds model env := by
  fun_induction operands with
  | case1 _ _ _ second first => rw [first, second, ← and_assoc, ← not_or]; rfl
  | _ => exact List.forall_mem_cons

private theorem all_of_perm {left right : List α} {value : α → Prop} (p : Prop → Prop)
    (same : (left.map value).Perm (right.map value)) : (∀ a ∈ left, p (value a)) ↔ ∀ a ∈ right, p (value a) :=
  have both : (∀ b ∈ left.map value, p b) ↔ ∀ b ∈ right.map value, p b := forall_congr' fun _ => imp_congr_left same.mem_iff
  List.forall_mem_map.symm.trans (both.trans List.forall_mem_map)

/-- An `exists`, by its parts. -/
structure Existence where
  range : Range
  ends : Terms
  body : Formula

def Existence.formula (some : Existence) : Formula := .quantify .some some.range some.ends some.body

/-- The two in the other order, unless the inner range mentions the outer variable. -/
def Existence.pastOuter (range : Range) (ends : Terms) (inner : Existence) : Option Existence :=
  let outside := inner.ends.mapVars (put [.number 0] 0) 0
  if outside.mapVars (skip 1) 0 = inner.ends then
    some ⟨inner.range, outside, .quantify .some range (ends.mapVars (skip 1) 0) (inner.body.substitute [.var 1, .var 0] 2)⟩
  else none

/-- The same formula with each of its first `exists` in front. -/
def Formula.fronts : Formula → List Existence
  | .quantify .some range ends body => ⟨range, ends, body⟩ :: body.fronts.filterMap (Existence.pastOuter range ends)
  | _ => []

private theorem values_skip {terms : Terms} {u} :
    (terms.mapVars (skip 1) 0).values model (u :: env) = terms.values model env :=
  terms.values_mapVars (skip_replaces 1 (u :: env)) []

private theorem Formula.holds_front {formula : Formula} {front} (member : front ∈ formula.fronts) :
    front.formula.holds model env ↔ formula.holds model env := by
  fun_induction fronts generalizing front env with
  | case2 => cases member
  | case1 range ends body ih =>
    rcases List.mem_cons.1 member with rfl | later
    · rfl
    obtain ⟨inner, below, passed⟩ := List.mem_filterMap.1 later
    simp only [Existence.pastOuter, Option.ite_none_right_eq_some, Option.some.injEq] at passed
    obtain ⟨same, rfl⟩ := passed
    generalize inner.ends.mapVars (put [.number 0] 0) 0 = outside at same
    simp only [holds, Quantifier.holds, ← ih below, Existence.formula, ← same, values_skip, holds_substitute]
    exact ⟨fun ⟨v, first, u, second, holds⟩ => ⟨u, second, v, first, holds⟩,
      fun ⟨v, first, u, second, holds⟩ => ⟨u, second, v, first, holds⟩⟩

def Terms.inOrder (alike : Term → Term → Bool) : Terms → Terms → Bool
  | .nil, .nil => true
  | .cons a left, .cons b right => alike a b && inOrder alike left right
  | _, _ => false

private theorem Terms.inOrder_sound {alike : Term → Term → Bool} {left right}
    (same : ∀ {a b}, alike a b → a.value model env = b.value model env) (h : inOrder alike left right) :
    left.values model env = right.values model env := by
  fun_induction inOrder with
  | case1 => rfl
  | case2 _ _ _ _ ih => rw [Bool.and_eq_true] at h; simp only [values, same h.1, ih h.2]
  | case3 => cases h

/-! ## The comparison -/

/-- Comparisons of terms and of formulas. -/
structure Alike where
  terms : Term → Term → Bool
  formulas : Formula → Formula → Bool

namespace Alike
variable (below : Alike)

def pairs (alike : α → α → Bool) (mayTurn : Bool) (a b c d : α) : Bool :=
  alike a c && alike b d || mayTurn && alike a d && alike b c

def ofTerms : Term → Term → Bool
  | .apply operation a b, .apply other c d =>
    operation = other && bif operation.isChain
      then matchUp below.terms ((Term.apply operation a b).operands operation []) ((Term.apply other c d).operands operation [])
      else pairs below.terms operation.commutes a b c d
  | .ite test a b, .ite other c d => below.formulas test other && pairs below.terms false a b c d
  | a, b => a = b

def ofFormulas : Formula → Formula → Bool
  | .compare relation a b, .compare other c d => relation = other && pairs below.terms (relation = .eq) a b c d
  | .not a, .not b => below.formulas a b
  | .connect .iff a b, .connect .iff c d => pairs below.formulas true a b c d
  | .and a b, other => matchUp below.formulas ((a.and b).operands .and []) (other.operands .and [])
  | .or a b, other => matchUp below.formulas ((a.or b).operands .or []) (other.operands .or [])
  | .ite test a b, .ite other c d => below.formulas test other && pairs below.formulas false a b c d
  | .quantify .some range ends body, other => other.fronts.any fun front =>
    range = front.range && ends.inOrder below.terms front.ends && below.formulas body front.body
  | a, b => a = b

def within : (depth : Nat) → Alike
  | 0 => ⟨fun _ _ => false, fun _ _ => false⟩
  | depth + 1 => ⟨(within depth).ofTerms, (within depth).ofFormulas⟩

structure Sound (model : Model) : Prop where
  terms env {a b} : below.terms a b → a.value model env = b.value model env
  formulas env {a b} : below.formulas a b → a.holds model env = b.holds model env

variable {below}

private theorem of_pairs {β γ : Type} {alike : α → α → Bool} {value : α → β} {mayTurn a b c d} (join : β → β → γ)
    (same : ∀ {a b}, alike a b → value a = value b) (commutes : mayTurn = true → ∀ x y, join x y = join y x)
    (h : pairs alike mayTurn a b c d) : join (value a) (value b) = join (value c) (value d) := by
  simp only [pairs, Bool.or_eq_true, Bool.and_eq_true] at h
  rcases h with h | h
  · rw [same h.1, same h.2]
  · rw [same h.1.2, same h.2, commutes h.1.1]

private theorem Sound.ofTerms (sound : below.Sound model) (env) {a b} :
    below.ofTerms a b → a.value model env = b.value model env := by
  fun_cases Alike.ofTerms <;> intro h <;> simp only [Bool.and_eq_true, decide_eq_true_eq] at h
  next operation _ _ _ _ _ =>
    obtain ⟨rfl, h⟩ := h
    cases isChain : operation.isChain <;> rw [isChain] at h
    · exact of_pairs (operation.value · ·) (sound.terms env) Operation.value_comm h
    · exact Term.eq_of_operands isChain (matchUp_sound _ (sound.terms env) h)
  next =>
    simp only [Term.value, sound.formulas env h.1]
    exact of_pairs (mayTurn := false) (select _) (sound.terms env) nofun h.2
  next => rw [h]

private theorem Sound.ofFormulas (sound : below.Sound model) (env) {a b} :
    below.ofFormulas a b → a.holds model env = b.holds model env := by
  fun_cases Alike.ofFormulas <;> intro h
  next relation _ _ _ _ _ =>
    simp only [Bool.and_eq_true, decide_eq_true_eq] at h
    obtain ⟨rfl, h⟩ := h
    exact of_pairs (relation.holds · ·) (sound.terms env)
      (fun (isEq : decide (relation = .eq) = true) _ _ => of_decide_eq_true isEq ▸ propext eq_comm) h
  next => exact congrArg Not (sound.formulas env h)
  next => exact of_pairs Iff (sound.formulas env) (fun _ _ _ => propext Iff.comm) h
  next =>
    have same := all_of_perm id (matchUp_sound (Formula.holds model env) (sound.formulas env) h)
    simpa only [id, Formula.all_operands, List.not_mem_nil, false_imp_iff, implies_true, and_true, eq_iff_iff] using same
  next =>
    have same := all_of_perm Not (matchUp_sound (Formula.holds model env) (sound.formulas env) h)
    simp only [Formula.any_operands, List.not_mem_nil, false_imp_iff, implies_true, and_true] at same
    exact propext (by simpa only [Classical.not_not] using not_congr same)
  next =>
    rw [Bool.and_eq_true] at h
    simp only [Formula.holds, sound.formulas env h.1]
    exact of_pairs (mayTurn := false) (select _) (sound.formulas env) nofun h.2
  next =>
    simp only [List.any_eq_true, Bool.and_eq_true, decide_eq_true_eq] at h
    obtain ⟨front, member, ⟨rfl, ends⟩, body⟩ := h
    rw [← Formula.holds_front member]
    simp only [Existence.formula, Formula.holds, Terms.inOrder_sound (sound.terms env) ends, sound.formulas _ body]
  next => rw [of_decide_eq_true h]

theorem within_sound : ∀ depth, (within depth).Sound model
  | 0 => ⟨nofun, nofun⟩
  | depth + 1 => ⟨(within_sound depth).ofTerms, (within_sound depth).ofFormulas⟩

end Alike

def Formula.alike : Formula → Formula → Bool := (Alike.within 1000).formulas

theorem Formula.alike_sound {a b : Formula} (h : a.alike b) : a.holds model env = b.holds model env :=
  (Alike.within_sound 1000).formulas env h

end Mexcert
