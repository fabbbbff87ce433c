import Mexcert.Claim
import Mexcert.Derivation.Unfolding
import Mexcert.Lists.Position
import Mexcert.Lists.Similar

/-!
# Lists of any length

A certificate proves a claim about a game in which each list is one number, its code. The same trees, read as trees about
lists, give a game whose moves mirror those of that one. So the claim holds of the lists too.
-/
namespace Mexcert

structure ListClaim where
  coding : Coding
  /-- What a position has to satisfy, besides that its numbers are natural. -/
  conditions : List Formula
  coded : Claim

/-- Like `Chooses`. A range with no bound goes through all codes, so it is read as a choice among all lists. -/
def ChoosesCells (n : Int) (property : List Cell → Prop) : List (Range × Terms) → List Cell → Prop
  | [], env => property env
  | (range, ends) :: rest, env =>
    if range = .upward then ∃ y : List Int, IsNatural n (0, y) true ∧ ChoosesCells n property rest ((0, y) :: env)
    else ∃ u, range.contains ((ends.read .plain env).map (·.1)) u ∧ ChoosesCells n property rest ((u, []) :: env)

namespace Coding
variable (coding : Coding)

/-- The kinds of the variables under the ranges, if those may be read in both ways. -/
def under : List (Range × Terms) → List Kind → Option (List Kind)
  | [], kinds => some kinds
  | (range, ends) :: rest, kinds =>
    if range = .upward then
      if coding.hasTails ∧ ends = .cons (.number 0) .nil then under rest (.list true :: kinds) else none
    else if ends.areNumbers coding kinds then under rest (coding.kindOf kinds range ends :: kinds) else none

def reads (move : Move) : Bool :=
  (coding.under move.ranges (coding.kinds true)).any fun kinds =>
    move.conditions.all (·.isReadable coding kinds) && move.parts.all (·.arePosition coding kinds coding.lists)

variable {coding} {params codes : List Int} {n : Int} {ranges : List (Range × Terms)} {kinds last : List Kind}
  {cells : List Cell}

private theorem forth {property} (agree : coding.Agree .plain .plain params n) (h : coding.under ranges kinds = some last)
    (stand : Stand coding.hasTails n params kinds cells codes) (chooses : ChoosesCells n property ranges cells) :
    ∃ cells' codes', Stand coding.hasTails n params last cells' codes' ∧ property cells' ∧
      ∀ other : List Int → Prop, other codes' → Chooses other ranges codes := by
  fun_induction under generalizing cells codes with
  | case1 => cases h; exact ⟨_, _, stand, chooses, fun _ => id⟩
  | case2 _ _ _ shape ih =>
    rw [ChoosesCells, if_pos rfl] at chooses
    obtain ⟨y, natural, chooses⟩ := chooses
    obtain ⟨_, _, stand, holds, other⟩ := ih h (.cons (Kind.stands_of natural.1 fun _ => natural.2) stand) chooses
    exact ⟨_, _, stand, holds, fun _ holds => ⟨_, shape.2 ▸ Code.of_nonneg.2 natural.2, other _ holds⟩⟩
  | case4 _ ends _ _ bounded numbers ih =>
    rw [ChoosesCells, if_neg bounded, ends.read_numbers agree stand numbers] at chooses
    obtain ⟨u, inside, chooses⟩ := chooses
    obtain ⟨_, _, stand, holds, other⟩ := ih h (stand.under agree inside) chooses
    exact ⟨_, _, stand, holds, fun _ holds => ⟨u, inside, other _ holds⟩⟩
  | _ => cases h

private theorem stands_entries {code : Int} (length : 0 ≤ n) (natural : 0 ≤ code) :
    (Kind.list true).Stands true n (0, (between 1 n).map (Code.entry code)) code :=
  ⟨by simp [between, Int.max_eq_left length], fun _ => natural,
    iff_of_true natural (List.forall_mem_map.2 fun _ _ => Code.entry_nonneg ..),
    fun _ i inside => by simpa using (nth_map_between (term := Code.entry code) (inside rfl)).symm⟩

private theorem back {property} (agree : coding.Agree .plain .plain params n) (h : coding.under ranges kinds = some last)
    (stand : Stand coding.hasTails n params kinds cells codes) (chooses : Chooses property ranges codes) :
    ∃ cells' codes', Stand coding.hasTails n params last cells' codes' ∧ property codes' ∧
      ∀ other : List Cell → Prop, other cells' → ChoosesCells n other ranges cells := by
  fun_induction under generalizing cells codes with
  | case1 => cases h; exact ⟨_, _, stand, chooses, fun _ => id⟩
  | case2 _ _ _ shape ih =>
    obtain ⟨hasTails, rfl⟩ := shape
    obtain ⟨code, (natural : 0 ≤ code), chooses⟩ := chooses
    have stands := stands_entries agree.natural natural
    obtain ⟨_, _, stand, holds, other⟩ := ih h (.cons (by rw [hasTails]; exact stands) stand) chooses
    refine ⟨_, _, stand, holds, fun _ holds => ?_⟩
    rw [ChoosesCells, if_pos rfl]
    exact ⟨_, ⟨stands.1, stands.2.2.1.1 natural⟩, other _ holds⟩
  | case4 _ ends _ _ bounded numbers ih =>
    obtain ⟨u, inside, chooses⟩ := chooses
    obtain ⟨_, _, later, holds, other⟩ := ih h (stand.under agree inside) chooses
    refine ⟨_, _, later, holds, fun _ holds => ?_⟩
    rw [ChoosesCells, if_neg bounded, ends.read_numbers agree stand numbers]
    exact ⟨u, inside, other _ holds⟩
  | _ => cases h

end Coding

private theorem resize_length (codes : List Int) : resize 0 codes.length codes = codes := by
  induction codes <;> simp [resize, *]

private theorem foldr_and {α : Type} {p : α → Prop} {last : Prop} {list : List α} :
    list.foldr (p · ∧ ·) last ↔ (∀ a ∈ list, p a) ∧ last := by
  induction list <;> simp [*, and_assoc]

private theorem foldr_implies {α : Type} {p : α → Prop} {last : Prop} {list : List α} :
    list.foldr (p · → ·) last ↔ ((∀ a ∈ list, p a) → last) := by
  induction list <;> simp [*]

private theorem read_all {coding : Coding} {reading model params n kinds cells codes} {formulas : List Formula}
    (agree : coding.Agree reading model params n) (stand : Stand coding.hasTails n params kinds cells codes)
    (h : formulas.all (·.isReadable coding kinds)) :
    (∀ formula ∈ formulas, formula.read reading cells) ↔ (Formula.all formulas).holds model codes :=
  (forall_congr' fun formula => imp_congr_right fun member =>
    formula.read_iff agree stand (List.all_eq_true.1 h _ member)).trans Formula.holds_all.symm

namespace ListClaim
variable (claim : ListClaim) (params : List Int)

noncomputable def length : Int := claim.coding.length.value .plain params

noncomputable def result (move : Move) (env : List Cell) : List (Position claim.coding.lists) :=
  move.parts.map fun part => .ofCells _ (part.read .plain env)

def game : Game (Position claim.coding.lists) where
  position a := allOf <| List.zipWith (IsNatural (claim.length params)) a.toCells claim.coding.lists ++
    claim.conditions.map (·.read .plain (a.toCells ++ params.map (·, [])))
  move a parts := anyOf <| claim.coded.rules.moves.map fun move =>
    ChoosesCells (claim.length params)
      (fun env => move.conditions.foldr (·.read .plain env ∧ ·) (parts = claim.result move env)) move.ranges
      (a.toCells ++ params.map (·, []))
  misere := claim.coded.rules.misere

noncomputable def reading : Reading where
  function
    | .grundy, at_ => (claim.game params).grundy (.ofCells _ at_)
    | _, _ => 0
  predicate
    | .p, at_ => (claim.game params).P (.ofCells _ at_)
    | .n, at_ => (claim.game params).N (.ofCells _ at_)
    | .decided, at_ => (claim.game params).Decided (.ofCells _ at_)
    | .hasGrundy, at_ => (claim.game params).HasGrundy (.ofCells _ at_)
    | .zero, at_ => (claim.game params).grundy (.ofCells _ at_) = 0
    | _, _ => False

/-- The first of the formulas that say what the coded claim covers is that of its positions. -/
def Holds : Prop :=
  forCells claim.coding.lists fun x =>
    let env := x ++ params.map (·, [])
    (claim.game params).position (.ofCells _ x) → claim.coded.covers.tail.foldr (·.read .plain env → ·)
      (claim.coded.guards.foldr (·.read (claim.reading params) env ∧ ·) (claim.coded.body.read (claim.reading params) env))

/-- The claim is read at codes without tails, whatever the moves lead to. -/
def exact : Coding := { claim.coding with hasTails := false }

def position : Formula :=
  .and (.all ((Term.vars 0 claim.coding.lists.length).map (.compare .le (.number 0)))) (.all claim.conditions)

/-- The trees may be read in both ways. -/
def IsReadable : Prop :=
  (true ∈ claim.coding.lists ∧ claim.coded.rules.size = claim.coding.lists.length ∧
    claim.coded.free = claim.coding.lists.length ∧ claim.coded.covers.head? = some claim.coded.rules.position) ∧
  (claim.position.gives claim.coded.rules.position ∧ claim.coded.rules.position.gives claim.position ∧
    claim.conditions.all (·.isReadable claim.coding (claim.coding.kinds true)) ∧
    claim.coded.rules.moves.all claim.coding.reads) ∧
  claim.coded.covers.tail.all (·.isReadable claim.exact (claim.exact.kinds true)) ∧
  (claim.coded.body :: claim.coded.guards).all (·.isReadable claim.exact (claim.exact.kinds true))

instance : Decidable claim.IsReadable := by unfold IsReadable; infer_instance

private def Related (a : Position claim.coding.lists) (b : Tuple claim.coded.rules.size) : Prop :=
  Stand claim.coding.hasTails (claim.length params) [] (claim.coding.kinds false) a.toCells b.toList

variable {claim params}

section
variable (readable : claim.IsReadable) (natural : 0 ≤ claim.length params)
include readable

private theorem related_of {cells codes}
    (stand : Stand claim.coding.hasTails (claim.length params) [] (claim.coding.kinds false) cells codes) :
    Related claim params (.ofCells _ cells) (.ofList _ codes) := by
  rw [Related, Tuple.toList_ofList, readable.1.2.1]
  exact stand.position

private theorem coded_position {b : Tuple claim.coded.rules.size} : (claim.coded.rules.game params).position b ↔
    (∀ code ∈ b.toList, 0 ≤ code) ∧ (Formula.all claim.conditions).holds .plain (b.toList ++ params) := by
  have sized : b.toList.length = claim.coding.lists.length := b.length_toList.trans readable.1.2.1
  have values := Term.values_vars (model := .plain) (env := b.toList ++ params) (start := 0)
    (count := claim.coding.lists.length) (by rw [List.length_append]; omega)
  rw [List.drop_zero, List.take_left' sized] at values
  refine Iff.trans ⟨Formula.gives_sound readable.2.1.2.1, Formula.gives_sound readable.2.1.1⟩ (and_congr_left' ?_)
  conv => rhs; rw [← values]
  simp only [Formula.holds_all, List.forall_mem_map, Formula.holds, Relation.holds, Term.value]

include natural

omit readable in
private theorem plain : claim.coding.Agree .plain .plain params (claim.length params) :=
  ⟨rfl, natural, fun _ _ => ⟨rfl, .rfl⟩⟩

private theorem position_iff {a b} (related : Related claim params a b) :
    (claim.game params).position a ↔ (claim.coded.rules.game params).position b := by
  rw [coded_position readable]
  simp only [game, allOf_iff, List.forall_mem_append, List.forall_mem_map]
  rw [← allOf_iff, Stand.natural_iff related]
  exact and_congr_right fun all => read_all (plain natural) ((Stand.natural related all).append params) readable.2.1.2.2.1

omit readable natural in
private theorem anyOf_map {α : Type} {p : α → Prop} {list : List α} : anyOf (list.map p) ↔ ∃ a ∈ list, p a := by
  simp only [anyOf_iff, List.mem_map]
  exact ⟨fun ⟨_, ⟨a, member, same⟩, holds⟩ => ⟨a, member, same ▸ holds⟩, fun ⟨a, member, holds⟩ => ⟨_, ⟨a, member, rfl⟩, holds⟩⟩

/-- Under its ranges, a move has the same conditions in both games, and related results. -/
private theorem of_move {move} (member : move ∈ claim.coded.rules.moves) :
    ∃ last, claim.coding.under move.ranges (claim.coding.kinds true) = some last ∧
      ∀ {cells codes}, Stand claim.coding.hasTails (claim.length params) params last cells codes →
        ((∀ formula ∈ move.conditions, formula.read .plain cells) ↔ (Formula.all move.conditions).holds .plain codes) ∧
          Pairs (Related claim params) (claim.result move cells) (move.result _ codes) := by
  obtain ⟨last, under, reads⟩ := (Option.any_eq_true ..).1 (List.all_eq_true.1 readable.2.1.2.2.2 move member)
  have ⟨conditions, parts⟩ := Bool.and_eq_true_iff.1 reads
  exact ⟨last, under, fun stand => ⟨read_all (plain natural) stand conditions, .map fun part member =>
    related_of readable (part.read_position (plain natural) stand _ (List.all_eq_true.1 parts part member))⟩⟩

private theorem similar : (claim.game params).Similar (claim.coded.rules.game params) (Related claim params) where
  misere := rfl
  position := position_iff readable natural
  forth related := fun ⟨start, moves, ends⟩ => by
    have start := (position_iff readable natural related).1 start
    have stand := (Stand.natural related ((coded_position readable).1 start).1).append params
    obtain ⟨move, member, chooses⟩ := anyOf_map.1 moves
    obtain ⟨_, under, agrees⟩ := of_move readable natural member
    obtain ⟨_, _, stand, holds, other⟩ := Coding.forth (plain natural) under stand chooses
    obtain ⟨conditions, rfl⟩ := foldr_and.1 holds
    have ⟨same, pairs⟩ := agrees stand
    exact ⟨_, ⟨start, anyOf_map.2 ⟨move, member, other _ (besides_iff.2 ⟨same.1 conditions, rfl⟩)⟩,
      (pairs.all_iff (position_iff readable natural)).1 ends⟩, pairs⟩
  back related := fun ⟨start, moves, ends⟩ => by
    have stand := (Stand.natural related ((coded_position readable).1 start).1).append params
    obtain ⟨move, member, chooses⟩ := anyOf_map.1 moves
    obtain ⟨_, under, agrees⟩ := of_move readable natural member
    obtain ⟨_, _, stand, holds, other⟩ := Coding.back (plain natural) under stand chooses
    obtain ⟨conditions, rfl⟩ := besides_iff.1 holds
    have ⟨same, pairs⟩ := agrees stand
    exact ⟨_, ⟨(position_iff readable natural related).2 start,
      anyOf_map.2 ⟨move, member, other _ (foldr_and.2 ⟨same.2 conditions, rfl⟩)⟩,
      (pairs.all_iff (position_iff readable natural)).2 ends⟩, pairs⟩

private theorem agree : claim.exact.Agree (claim.reading params) (claim.coded.rules.model params) params (claim.length params) := by
  refine ⟨rfl, natural, fun symbol stand => ?_⟩
  have related := related_of readable (Stand.allowTails stand)
  have similar := similar readable natural
  have outcome := similar.outcome_iff related
  cases symbol with
  | grundy => exact ⟨similar.grundy_eq related, .rfl⟩
  | p | n => exact ⟨rfl, outcome _⟩
  | decided => exact ⟨rfl, or_congr (outcome _) (outcome _)⟩
  | hasGrundy => exact ⟨rfl, similar.hasGrundy_iff related⟩
  | zero => exact ⟨rfl, iff_of_eq (congrArg (· = 0) (similar.grundy_eq related))⟩
  | _ => exact ⟨rfl, .rfl⟩

end

theorem holds (readable : claim.IsReadable) (coded : claim.coded.Holds params) : claim.Holds params := by
  refine forCells_of fun x same position => foldr_implies.2 fun covered => foldr_and.2 ?_
  have naturals := allOf_iff.2 (List.forall_mem_append.1 (allOf_iff.1 position)).1
  obtain ⟨codes, sized, stand, natural⟩ := exists_codes (Position.length_toCells _) naturals
  have natural := natural readable.1.1
  have all := stand.natural_iff.1 naturals
  rw [same] at stand
  have position := (position_iff readable natural (related_of readable stand.allowTails)).1 position
  have whole : (Tuple.ofList claim.coded.rules.size codes).toList = codes := by
    rw [Tuple.toList_ofList, readable.1.2.1, ← sized]
    exact resize_length codes
  have stand := (stand.natural all).append params
  have covered := (read_all (coding := claim.exact) ⟨rfl, natural, fun _ _ => ⟨rfl, .rfl⟩⟩ (model := .plain) stand
    readable.2.2.1).1 covered
  obtain ⟨rest, covers⟩ := List.head?_eq_some_iff.1 readable.1.2.2.2
  rw [covers] at covered
  have ⟨guards, body⟩ := Claim.holds_iff.1 coded codes (sized.trans readable.1.2.2.1.symm)
    (covers ▸ ⟨whole ▸ position, covered⟩)
  exact (List.forall_mem_cons.1 ((read_all (agree readable natural) stand readable.2.2.2).2 ⟨body, guards⟩)).symm

theorem always (readable : decide claim.IsReadable = true) (coded : claim.coded.Always claim.coded.Holds) :
    claim.coded.Always claim.Holds :=
  Claim.always_iff.2 fun params admitted => holds (of_decide_eq_true readable) (Claim.always_iff.1 coded params admitted)

end ListClaim
end Mexcert
