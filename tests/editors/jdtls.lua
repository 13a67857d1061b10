-- A stand-in for the user's jdtls, which tells the class path and notes what it was asked about.
vim.lsp.config('jdtls', {
  filetypes = { 'java' },
  cmd = function(dispatchers)
    return {
      request = function(method, params, reply)
        if method == 'workspace/executeCommand' and params.command == 'java.project.getClasspaths' then
          vim.g.asked = params.arguments[1]
          reply(nil, { classpaths = { vim.fn.getcwd() }, modulepaths = {} })
        else
          reply(nil, { capabilities = {} })
        end
        return true, 1
      end,
      notify = function(method)
        return method == 'exit' and dispatchers.on_exit(0, 0)
      end,
      is_closing = function() end,
      terminate = function() end,
    }
  end,
})
vim.lsp.enable('jdtls')
