"""The optional package, as it is installed. With no GPU, or no package, it exits with 77."""

import sys
import unittest

try:
    import torch
    import warpbook_torch as ours
    from torch.nn import functional
    from warpbook_torch import references
except ImportError as error:
    print(f"Skipped: {error}")
    sys.exit(77)


def block(x, weights, *, uses_ours):
    """One layer of a transformer, with four query heads for each two of keys."""
    batch, length, width = x.shape
    gain, bias, into, back, up, down = weights
    if uses_ours:
        normed = ours.layer_norm(x, gain, bias)
    else:
        normed = functional.layer_norm(x, [width], gain, bias)
    heads = (normed @ into).view(batch, length, 8, 64).transpose(1, 2)
    q, k, v = (part.contiguous() for part in heads.split([4, 2, 2], 1))
    if uses_ours:
        mixed = ours.attention(q, k, v, is_causal=True)
    else:
        mixed = functional.scaled_dot_product_attention(q, k, v, is_causal=True, enable_gqa=True)
    update = mixed.transpose(1, 2).reshape(x.shape) @ back
    if uses_ours:
        x, normed = ours.add_rms_norm(update, x, gain)
    else:
        x = update + x
        normed = functional.rms_norm(x, [width], gain, 1e-5)
    logits = x + functional.gelu(normed @ up) @ down
    return ours.softmax(logits) if uses_ours else logits.softmax(-1)


class Operators(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)

    def assert_near_pytorchs(self, own, theirs, exact):
        own_error, their_error = (references.error_of(each, exact) for each in (own, theirs))
        self.assertLessEqual(own_error, 2 * their_error)

    def test_each_passes_opcheck(self):
        for dtype in (torch.float32, torch.bfloat16):
            x, weight, bias = references.row_inputs(6, 1001, dtype)
            torch.library.opcheck(ours.softmax, (x.view(2, 3, -1),))
            torch.library.opcheck(ours.layer_norm, (x, weight, bias))
            torch.library.opcheck(ours.rms_norm, (x, weight, 1e-3))
            torch.library.opcheck(ours.add_rms_norm, (x, x * 2, weight))
        for queries in (1, 200):
            inputs = references.attention_inputs(2, 4, 2, queries, 333, 128)
            torch.library.opcheck(ours.attention, (*inputs, True))

    def test_rows_err_at_most_twice_as_much_as_pytorchs(self):
        for name, (own, theirs) in references.ROW_FUNCTIONS.items():
            for dtype in (torch.float32, torch.bfloat16):
                for cols in (32, 33, 1023, 4096, 16385, 50257, 200000, 300001):
                    with self.subTest(name=name, dtype=dtype, cols=cols):
                        inputs = references.row_inputs(200, cols, dtype)
                        exact = theirs(*(x.double() for x in inputs))
                        self.assert_near_pytorchs(own(*inputs), theirs(*inputs), exact)

    def test_attention_errs_at_most_twice_as_much_as_pytorchs(self):
        for width in (64, 128):
            for queries, keys in ((127, 127), (129, 129), (1025, 1025), (1, 9001), (191, 3000)):
                for size in (1, 30):
                    with self.subTest(width=width, queries=queries, keys=keys, size=size):
                        q, k, v = references.attention_inputs(2, 4, 2, queries, keys, width)
                        q *= size
                        is_causal = queries == keys
                        theirs = functional.scaled_dot_product_attention(
                            q, k, v, is_causal=is_causal, enable_gqa=True
                        )
                        exact = references.attention_in_doubles(q, k, v, is_causal)
                        self.assert_near_pytorchs(ours.attention(q, k, v, is_causal), theirs, exact)

    def test_a_transformer_block_matches_pytorchs_eagerly_and_compiled(self):
        sizes = [(256, 512), (256, 256), (256, 1024), (1024, 256)]
        weights = references.row_inputs(1, 256, torch.bfloat16)[1:] + [
            (torch.randn(size, device="cuda") / size[0] ** 0.5).bfloat16() for size in sizes
        ]
        x = torch.randn(3, 301, 256, device="cuda").bfloat16()
        exact = block(x.double(), [weight.double() for weight in weights], uses_ours=False)
        theirs = block(x, weights, uses_ours=False)
        for run in (block, torch.compile(block, fullgraph=True)):
            self.assert_near_pytorchs(run(x, weights, uses_ours=True), theirs, exact)

    def test_a_graph_captures_them_so_they_use_the_current_stream(self):
        x = torch.randn(4, 40000, device="cuda")
        inputs = references.attention_inputs(1, 4, 2, 1, 5000, 64)
        expected = [ours.softmax(x), ours.attention(*inputs)]
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            results = [ours.softmax(x), ours.attention(*inputs)]
        for result in results:
            result.zero_()
        graph.replay()
        torch.testing.assert_close(results, expected, rtol=0, atol=0)

    def test_a_wrong_argument_is_named(self):
        x, weight, bias = references.row_inputs(4, 8, torch.float32)
        q, k, v = references.attention_inputs(1, 4, 2, 8, 8, 64)
        shifted = torch.cat([q.flatten()[:1], q.flatten()])[1:].view(q.shape)
        for call, words in [
            (lambda: ours.softmax(x.half()), "not torch.float16"),
            (lambda: ours.softmax(x.cpu()), "on a CUDA device"),
            (lambda: ours.softmax(x.T), r"x\.contiguous"),
            (lambda: ours.rms_norm(x, weight.cpu()), "weight is on cpu"),
            (lambda: ours.layer_norm(x, weight, bias[:7]), r"bias has the shape \[7\]"),
            (lambda: ours.add_rms_norm(x, x[:2], weight), "residual has the shape"),
            (lambda: ours.attention(q[:, :3], k, v), "a multiple of k's"),
            (lambda: ours.attention(*references.attention_inputs(1, 1, 1, 8, 8, 96)), "not 96"),
            (lambda: ours.attention(shifted, k, v), "16 bytes"),
            (lambda: ours.attention(q, k, v, scale=0.0), "above zero"),
        ]:
            with self.subTest(words), self.assertRaisesRegex((TypeError, ValueError), words):
                call()
        self.assertEqual(ours.softmax(x[:0]).shape, (0, 8))


if __name__ == "__main__":
    if not torch.cuda.is_available():
        print("Skipped: PyTorch finds no GPU.")
        sys.exit(77)
    unittest.main()
