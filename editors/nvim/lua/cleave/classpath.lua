local M = {}

local PATIENCE_MS = 2000

--- What a running `jdtls` knows. Empty leaves the server to find the class path itself.
function M.of(uri)
  local buffer = vim.uri_to_bufnr(uri)
  local jdtls = vim.lsp.get_clients({ name = 'jdtls', bufnr = buffer })[1]
  if not jdtls then
    return {}
  end
  -- Neovim runs the handler of a server's request in a coroutine, so this does not block.
  local thread, answered = coroutine.running(), false
  local answer = vim.schedule_wrap(function(paths)
    if not answered then
      answered = true
      coroutine.resume(thread, paths)
    end
  end)
  -- The runtime scope leaves out provided dependencies, which the compiler needs.
  local command = { command = 'java.project.getClasspaths', arguments = { uri, '{"scope":"test"}' } }
  jdtls:request('workspace/executeCommand', command, function(_, found)
    answer(found and vim.list_extend(found.classpaths, found.modulepaths) or {})
  end, buffer)
  vim.defer_fn(function()
    answer({})
  end, PATIENCE_MS)
  return coroutine.yield()
end

return M
